// How the page was opened, and so what it can show the server to say who the player is.

/** @import {Hello, Welcome} from "./frames.js" */
import { load, store } from "../common/storage.js";
import { startTelegram } from "../common/telegram.js";
import { setup } from "../common/words.js";

/**
 * @typedef {object} Launch
 * @property {Hello["by"]} by
 * @property {string} proof
 * @property {string} start
 * @property {(welcome: Welcome) => void} onSignedIn
 */

/** @returns {Promise<Launch | null>} */
export async function readLaunch() {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  const start = fragment.get("start") ?? query.get("start") ?? "";
  // Inside a chat app nothing is stored, because its accounts may share one storage.
  if (query.has("frame_id")) return setup.activityId ? launchActivity() : null;
  const launchData = fragment.get("tgWebAppData");
  if (launchData) {
    startTelegram(fragment);
    return { by: "telegram", proof: launchData, start, onSignedIn() {} };
  }
  const key = fragment.get("key");
  if (key) return { by: "link", proof: key, start, onSignedIn: keepSession };
  const session = load("sessionStorage", "session") ?? load("localStorage", "session");
  const lastStart = load("sessionStorage", "start") ?? "";
  return session && { by: "session", proof: session, start: lastStart, onSignedIn: keepSession };
}

/** @param {Welcome} welcome */
function keepSession(welcome) {
  store("sessionStorage", "session", welcome.session);
  store("localStorage", "session", welcome.session);
  // The secret leaves the address bar, where it could be shared by a slip.
  history.replaceState(null, "", location.pathname);
}

/** @returns {Promise<Launch>} */
async function launchActivity() {
  const { DiscordSDK } = await import("../vendor/discord.js");
  const discord = new DiscordSDK(setup.activityId);
  await discord.ready();
  const { code } = await discord.commands.authorize({
    client_id: setup.activityId,
    response_type: "code",
    state: "",
    prompt: "none",
    scope: ["identify"],
  });
  return {
    by: "discord",
    proof: code,
    start: "",
    onSignedIn: (welcome) => discord.commands.authenticate({ access_token: welcome.accessToken }),
  };
}
