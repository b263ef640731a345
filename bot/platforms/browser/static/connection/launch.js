// How the page was opened, and so what it can show the server to say who the player is.

/** @import {Hello, Welcome} from "./frames.js" */
import { load, store } from "../common/storage.js";
import { startTelegram } from "../common/telegram.js";
import { phrase, setup } from "../common/words.js";

const DECLINED = 5000;
const CODE_IS_FRESH_FOR = 60_000;

/**
 * @typedef {object} Launch
 * @property {Hello["by"]} by
 * @property {() => string | Promise<string>} prove Gives the proof for one hello.
 * @property {string} start
 * @property {(welcome: Welcome) => void} onSignedIn
 */

/** @returns {Promise<Launch | null>} */
export async function readLaunch() {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  const start = fragment.get("start") ?? query.get("start") ?? "";
  // Inside a chat app no session is stored, because its accounts may share one storage.
  if (query.has("frame_id")) return setup.activityId ? launchActivity(query) : null;
  const launchData = fragment.get("tgWebAppData");
  if (launchData) {
    startTelegram(fragment);
    return { by: "telegram", prove: () => launchData, start, onSignedIn() {} };
  }
  const key = fragment.get("key");
  if (key) return { by: "link", prove: () => key, start, onSignedIn: keepSession };
  const session = load("sessionStorage", "session") ?? load("localStorage", "session");
  const lastStart = load("sessionStorage", "start") ?? "";
  if (!session) return null;
  return { by: "session", prove: () => session, start: lastStart, onSignedIn: keepSession };
}

/**
 * What to tell the player when Discord has given no proof.
 * @param {any} [error]
 */
export function whyNoProof(error) {
  return phrase(error?.code === DECLINED ? "consentDeclined" : "notSignedIn");
}

/** @param {Welcome} welcome */
function keepSession(welcome) {
  store("sessionStorage", "session", welcome.session);
  store("localStorage", "session", welcome.session);
  // The secret leaves the address bar, where it could be shared by a slip.
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Launch>}
 */
async function launchActivity(query) {
  const { DiscordSDK } = await import("../vendor/discord.js");
  const discord = new DiscordSDK(setup.activityId);
  await discord.ready();
  const authorize = () =>
    discord.commands.authorize({
      client_id: setup.activityId,
      response_type: "code",
      state: "",
      prompt: "none",
      scope: ["identify"],
    });
  // The first code may wait for the player's consent, so it is fetched before there is a socket.
  /** @type {Promise<{code: string}> | null} */
  let unused = authorize();
  await unused;
  setTimeout(() => {
    unused = null;
  }, CODE_IS_FRESH_FOR);
  return {
    by: "discord",
    // A code works once, and a hello that got no welcome may have spent it.
    async prove() {
      unused ??= authorize();
      const { code } = await unused;
      unused = null;
      return code;
    },
    start: query.get("guild_id")
      ? `together_${query.get("guild_id")}.${query.get("channel_id")}`
      : "",
    onSignedIn: (welcome) => discord.commands.authenticate({ access_token: welcome.accessToken }),
  };
}
