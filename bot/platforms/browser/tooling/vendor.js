// Bundles Discord's SDK, unchanged, into one module, with the licence of every package in it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const SDK = "@discord/embedded-app-sdk";

buildSync({
  stdin: { contents: `export { DiscordSDK } from "${SDK}";`, resolveDir: "." },
  bundle: true,
  minify: true,
  format: "esm",
  banner: { js: `/* ${SDK}. Made by tooling/vendor.js; the licences are in LICENSES.txt. */` },
  outfile: "../static/vendor/discord.js",
});

// The SDK's own build has already folded these into it.
const folded = readdirSync(`node_modules/${SDK}/output/lib`);
const notices = [SDK, ...folded].map((name) => {
  const folder = `node_modules/${name}`;

  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${name}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
});
writeFileSync("../static/vendor/LICENSES.txt", notices.join("\n--------\n\n"));
