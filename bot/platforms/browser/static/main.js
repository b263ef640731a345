// Signs in, and starts the page with its features when the first table comes.

/** @import {Feature} from "./page.js" */
import { phrase } from "./common/words.js";
import { readLaunch } from "./connection/launch.js";
import { Socket } from "./connection/socket.js";
import { showTrouble } from "./dialogs/messages.js";
import { analysis } from "./features/analysis.js";
import { casual } from "./features/casual.js";
import { controlsFor } from "./features/controls.js";
import { playing } from "./features/playing.js";
import { positions } from "./features/positions.js";
import { Page } from "./page.js";

/** @type {Feature[]} Those that react to the page's events, in the order that they are told. */
const FEATURES = [playing, positions, casual, analysis];

// A fresh link that is pasted over an old one changes only the fragment.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
});

showTrouble(phrase("connecting"));
const launch = await readLaunch().catch(() => null);
if (launch) {
  /** @type {Page | null} */
  let page = null;
  const socket = new Socket(launch, {
    onWelcome(welcome) {
      if (page) page.show(welcome);
      else page = new Page(socket, welcome, FEATURES, controlsFor);
    },
    onTable: (table) => page?.game.receive(table),
    onTrouble: showTrouble,
  });
} else {
  showTrouble(phrase("needsLink"), true);
}
