// The little that we say to Telegram's app, without its script. Elsewhere all of it does nothing.

import { useHostBackground } from "./theme.js";

const SIDES = ["top", "right", "bottom", "left"];
/** An iPhone can report a height of 1 as its keyboard opens, and never correct it. */
const LEAST_HEIGHT = 150;

/** The app reaches us through properties of the window. */
const host = /** @type {Record<string, any>} */ (/** @type {unknown} */ (window));

/** @type {number[] | null} */
let version = null;
/** @type {(() => void) | null} */
let onBack = null;

/** @param {URLSearchParams} fragment */
export function startTelegram(fragment) {
  version = (fragment.get("tgWebAppVersion") ?? "6.0").split(".").map(Number);
  host.Telegram = { WebView: { receiveEvent } };
  host.TelegramGameProxy = { receiveEvent };
  // The server's policy lets only Telegram Web frame this page, so any parent is one of its sites.
  addEventListener("message", (event) => {
    const message = event.source === parent && parse(event.data);
    if (message) receiveEvent(message.eventType, message.eventData);
  });
  useHostBackground(parse(fragment.get("tgWebAppThemeParams"))?.bg_color);
  post("web_app_ready");
  post("web_app_expand");
  // Turn swipes off, or dragging a card downwards would minimise the app.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }, [7, 7]);
  post("web_app_request_safe_area", {}, [8, 0]);
  post("web_app_request_content_safe_area", {}, [8, 0]);
  // A link can open the table for someone who never started the bot, and it could not write to them.
  const user = parse(new URLSearchParams(fragment.get("tgWebAppData") ?? "").get("user"));
  if (!user?.allows_write_to_pm) post("web_app_request_write_access", {}, [6, 9]);
}

/**
 * @param {"tap" | "success" | "error"} kind
 * @returns {boolean} Whether the page is in Telegram's app.
 */
export function vibrateInTelegram(kind) {
  const feedback =
    kind === "tap"
      ? { type: "impact", impact_style: "light" }
      : { type: "notification", notification_type: kind };
  post("web_app_trigger_haptic_feedback", feedback, [6, 1]);
  return version !== null;
}

/** @param {(() => void) | null} action Null hides the app's back button. */
export function setBackButton(action) {
  onBack = action;
  post("web_app_setup_back_button", { is_visible: action !== null }, [6, 1]);
}

/**
 * @param {string} eventType
 * @param {object} eventData
 * @param {number[]} since The first version of the app that knows the event.
 */
function post(eventType, eventData = {}, [major, minor] = [6, 0]) {
  if (!version || version[0] < major || (version[0] === major && (version[1] ?? 0) < minor)) return;
  if (host.TelegramWebviewProxy) {
    host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (parent !== window) {
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

/**
 * @param {string} eventType
 * @param {any} data
 */
function receiveEvent(eventType, data) {
  const style = document.documentElement.style;
  if (eventType === "back_button_pressed") {
    onBack?.();
  } else if (eventType === "theme_changed") {
    useHostBackground(data?.theme_params?.bg_color);
  } else if (eventType === "viewport_changed" && data?.is_state_stable) {
    if (data.height >= LEAST_HEIGHT) style.setProperty("--host-height", `${Number(data.height)}px`);
  } else if (eventType === "safe_area_changed" || eventType === "content_safe_area_changed") {
    const kind = eventType === "safe_area_changed" ? "device" : "content";
    for (const side of SIDES)
      style.setProperty(`--${kind}-${side}`, `${Number(data?.[side]) || 0}px`);
  }
}

/** @param {unknown} text */
function parse(text) {
  try {
    return JSON.parse(String(text));
  } catch {
    return null;
  }
}
