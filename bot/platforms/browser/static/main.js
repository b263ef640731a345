// Signs in, and starts the page when the first table comes.

import { App } from "./app.js";
import { readLaunch } from "./launch.js";
import { showLink } from "./messages.js";
import { Socket } from "./socket.js";
import { phrase } from "./words.js";

// A fresh link that is pasted over an old one changes only the fragment.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
});

showLink(phrase("connecting"));
const launch = await readLaunch().catch(() => null);
if (launch) {
  /** @type {App | null} */
  let app = null;
  const socket = new Socket(launch, {
    onWelcome(welcome) {
      if (app) app.hear(welcome);
      else app = new App(socket, welcome);
    },
    onTable: (table) => app?.game.receive(table),
    onLink: showLink,
  });
} else {
  showLink(phrase("needsLink"), true);
}
