// The socket to the server. It reconnects by itself, and sends again whatever was not answered.

/** @import {AnswerTo, Draft, RequestType} from "./drafts.js" */
/** @import {ByeReason, Hello, Ping, ServerFrame} from "./frames.js" */
/** @import {Launch} from "./launch.js" */
import { phrase } from "../common/words.js";
import { newId } from "./game.js";
import { whyNoProof } from "./launch.js";

const PING_AFTER = 4000;
const GIVE_UP_AFTER = 9000;
const LONGEST_PAUSE = 5000;
/** @type {ByeReason[]} */
const FINAL_BYE_REASONS = ["erased", "signed_out", "bad_frame", "replaced"];

/**
 * @typedef {object} Listener
 * @property {(frame: ServerFrame) => void} onFrame It hears all but the answers.
 * @property {(trouble: string, isFinal?: boolean) => void} onTrouble The text is empty if all is well.
 */

export class Socket {
  /** What to open after a reconnection. */
  start;
  #launch;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {frame: {id: string}, resolve: (answer: any) => void}>} */
  #unanswered = new Map();
  #session = "";
  #isSignedIn = false;
  #hasEnded = false;
  #heardAt = 0;
  #failures = 0;
  #retryTimer = 0;

  /**
   * @param {Launch} launch
   * @param {Listener} listener
   */
  constructor(launch, listener) {
    this.#launch = launch;
    this.#listener = listener;
    this.start = /^[\w.-]{0,64}$/.test(launch.start) ? launch.start : "";
    setInterval(() => this.#checkSilence(), 1000);
    addEventListener("offline", () => this.#disconnect(phrase("offline")));
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => this.#connect());
    this.#connect();
  }

  get isOnline() {
    return this.#isSignedIn;
  }

  /**
   * Sends a request, and waits for its answer through any trouble with the connection.
   * @template {RequestType} Type
   * @param {Draft<Type>} frame It is given an id unless it has one.
   * @returns {Promise<AnswerTo<Type>>}
   */
  request(frame) {
    const request = { id: newId(), ...frame };
    return new Promise((resolve) => {
      this.#unanswered.set(request.id, { frame: request, resolve });
      if (this.#isSignedIn) this.#send(request);
    });
  }

  /**
   * Sends a request that needs no answer, and that is worthless if it comes late.
   * @param {Draft<"hold">} frame
   */
  tell(frame) {
    if (this.#isSignedIn) this.#send({ id: newId(), ...frame });
  }

  #connect() {
    if (this.#socket || this.#hasEnded) return;
    clearTimeout(this.#retryTimer);
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onopen = () => this.#sayHello(socket).catch((error) => this.#end(whyNoProof(error)));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#disconnect(phrase("offline"));
  }

  /** @param {WebSocket} socket */
  async #sayHello(socket) {
    const proof = this.#session || (await this.#launch.prove());
    if (socket !== this.#socket) return;
    this.#send({
      type: "hello",
      by: this.#session ? "session" : this.#launch.by,
      proof,
      start: this.start,
      language: navigator.language.replace(/[^\w-]/g, "").slice(0, 16),
      is_resumed: Boolean(this.#session),
    });
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#heardAt = performance.now();
    if (frame.type === "welcome") {
      this.#welcome(frame);
    } else if (frame.type === "answer") {
      this.#listener.onTrouble("");
      this.#unanswered.get(frame.id ?? "")?.resolve(frame);
      this.#unanswered.delete(frame.id ?? "");
      return;
    } else if (frame.type === "waiting") {
      this.#listener.onTrouble(frame.text);
    } else if (frame.type === "bye") {
      this.#failures += 2;
      if (FINAL_BYE_REASONS.includes(frame.why)) this.#end(frame.text);
      else this.#disconnect(frame.text);
    }
    this.#listener.onFrame(frame);
  }

  /** @param {Extract<ServerFrame, {type: "welcome"}>} welcome */
  #welcome(welcome) {
    if (!this.#session) this.#launch.onSignedIn(welcome);
    this.#session = welcome.session;
    this.#failures = 0;
    this.#isSignedIn = true;
    for (const { frame } of this.#unanswered.values()) this.#send(frame);
    this.#listener.onTrouble("");
  }

  /** Pings a quiet socket and gives up a silent one, since a socket can die without closing. */
  #checkSilence() {
    if (!this.#socket) return;
    const silence = performance.now() - this.#heardAt;
    if (silence > GIVE_UP_AFTER) this.#disconnect(phrase("offline"));
    else if (silence > PING_AFTER && this.#isSignedIn) this.#send({ type: "ping" });
  }

  /** @param {string} trouble Why it will not connect again. */
  #end(trouble) {
    this.#hasEnded = true;
    this.#disconnect(trouble);
    this.#listener.onTrouble(trouble, true);
  }

  /** @param {string} trouble */
  #disconnect(trouble) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#isSignedIn = false;
    this.#listener.onTrouble(trouble);
    const pause = Math.min(250 * 2 ** this.#failures, LONGEST_PAUSE);
    this.#failures += 1;
    this.#retryTimer = setTimeout(() => this.#connect(), pause * (0.5 + Math.random() / 2));
  }

  /** @param {Hello | Ping | {id: string}} frame */
  #send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }
}
