// Signs in, and starts the page with its features when the first table comes.

/** @import {Launch} from "./connection/launch.js" */
/** @import {Feature} from "./page.js" */
import { phrase } from "./common/words.js";
import { readLaunch, whyNoProof } from "./connection/launch.js";
import { Socket } from "./connection/socket.js";
import { showTrouble } from "./dialogs/messages.js";
import { account } from "./features/account.js";
import { analysis } from "./features/analysis.js";
import { casual } from "./features/casual.js";
import { controlsFor } from "./features/controls.js";
import { live } from "./features/live.js";
import { playing } from "./features/playing.js";
import { positions } from "./features/positions.js";
import { together } from "./features/together.js";
import { watching } from "./features/watching.js";
import { Page } from "./page.js";

const LAUNCH_PATIENCE = 15_000;

/** @type {Feature[]} Those that react to the page's events, in the order that they are told. */
const FEATURES = [playing, positions, casual, analysis, together, watching, live, account];

// A fresh link that is pasted over an old one changes only the fragment.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
});

// An older browser is left with what the HTML says: that the table has not started, and what it needs.
if ("findLastIndex" in Array.prototype && "HTMLDialogElement" in window) start();

async function start() {
  showTrouble(phrase("connecting"));
  // Discord's SDK waits for ever for a client that does not answer.
  const slow = setTimeout(() => showTrouble(whyNoProof()), LAUNCH_PATIENCE);
  try {
    const launch = await readLaunch();
    if (launch) connect(launch);
    else showTrouble(phrase("needsLink"), true);
  } catch (error) {
    showTrouble(whyNoProof(error), true);
  } finally {
    clearTimeout(slow);
  }
}

/** @param {Launch} launch */
function connect(launch) {
  /** @type {Page | null} */
  let page = null;
  const socket = new Socket(launch, {
    onFrame(frame) {
      if (page) return page.hear(frame);
      if (frame.type !== "welcome") return;
      try {
        page = new Page(socket, frame, FEATURES, controlsFor);
      } finally {
        if (!page) showTrouble(phrase("notStarted"), true);
      }
    },
    onTrouble: showTrouble,
  });
}
