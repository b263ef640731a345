// The page once it has a game: what each tool and key does, and what follows each answer.

/** @import {AnswerTo, Draft, GameDraft, RequestType} from "./connection/drafts.js" */
/** @import {Wish} from "./game.js" */
/** @import {Desk} from "./menus.js" */
/** @import {Socket} from "./socket.js" */
/** @import {Answer} from "./types.js" */
/** @import {Refusal, Table, Welcome} from "./connection/frames.js" */
/** @import {Offer} from "./messages.js" */
import { celebrate } from "./celebration.js";
import { ChanceBar } from "./chance.js";
import { confirm } from "./dialog.js";
import { byId } from "./dom.js";
import { allDrops, Game, isSamePosition } from "./game.js";
import { check, showEnding, showMenu, showNewGame } from "./menus.js";
import { toast } from "./messages.js";
import { showHelp, showStandings } from "./panels.js";
import { showPlan } from "./plans.js";
import { askForCard } from "./positions.js";
import { showReview } from "./review.js";
import { sceneOf } from "./scenes.js";
import { Screen } from "./screen.js";
import { say, sayChanges } from "./speech.js";
import { keep } from "./storage.js";
import { vibrate } from "./telegram.js";
import { useSettings } from "./theme.js";
import { phrase, useWords, words } from "./words.js";

export class App {
  game;
  #socket;
  #screen;
  #chanceBar;
  /** @type {Desk} */
  #desk;
  #awaitedRace = "";

  /**
   * @param {Socket} socket
   * @param {Welcome} welcome
   */
  constructor(socket, welcome) {
    const { table } = welcome;
    this.#socket = socket;
    this.game = new Game(table, socket, {
      onChange: (before) => this.#onChange(before),
      onAnswer: (answer, wish) => this.#onAnswer(answer, wish),
    });
    this.#desk = {
      table: () => this.game.table,
      ask: (draft) => this.#ask(draft),
      request: (frame) => this.#request(frame),
      showPlan: (steps, onward) => showPlan(this.#screen, steps, onward),
    };
    this.#chanceBar = new ChanceBar(socket, () => this.game.table);
    const tools = this.#tools();
    this.#screen = new Screen(this.game, tools, this.#keys(tools));
    this.hear(welcome);
    this.#onNewPosition();
    if (welcome.isNewcomer && !welcome.text && !welcome.refusal) this.#showFirstMove(table);
    if (table.state !== "playing" && !this.#awaitedRace) showEnding(this.#desk);
    else byId("table").focus();
    this.game.resume();
  }

  /**
   * The welcome, or an answer that is not to a move.
   * @param {Answer} answer
   */
  hear(answer) {
    if (answer.words && answer.words.language !== words.language) this.#screen.clearAdvice();
    if (answer.words) useWords(answer.words);
    if (answer.settings) useSettings(answer.settings);
    if (answer.awaits) this.#awaitedRace = answer.awaits;
    if (answer.table) this.game.receive(answer.table);
    this.#chanceBar.refresh();
    const isAskedElsewhere = answer.refusal?.reason === "would_drop_game";
    if (!isAskedElsewhere && answer.refusal?.reason !== "repeated") this.#onAnswer(answer);
  }

  #tools() {
    return {
      menu: () => showMenu(this.#desk),
      hint: () => this.#ask({ type: "hint" }),
      undo: () => this.#ask({ type: "undo" }),
      redo: () => this.#ask({ type: "redo" }),
      finish: () => this.#ask({ type: "finish" }),
      deal: () => {
        this.#screen.clearAdvice();
        this.game.deal();
      },
      giveUp: () => this.#ask({ type: "resign" }),
      newGame: () => showNewGame(this.#desk),
      nextPuzzle: () => this.#request({ type: "puzzle" }),
      standings: () => showStandings(this.#desk),
      backToGame: () => {
        this.#screen.preview = null;
        this.#screen.clearAdvice();
        this.#screen.draw();
      },
    };
  }

  /** @param {Record<string, () => void>} tools */
  #keys({ deal, hint, undo, redo, finish, newGame, menu }) {
    const chords = { "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo };
    return {
      " ": deal,
      d: deal,
      h: hint,
      u: undo,
      r: redo,
      f: finish,
      n: newGame,
      m: menu,
      "?": showHelp,
      ...chords,
    };
  }

  /**
   * @param {GameDraft} draft
   */
  #ask(draft) {
    this.#screen.clearAdvice();
    this.#screen.preview = null;
    this.game.ask(draft);
    if (["check", "review", "finish"].includes(draft.type)) toast(phrase("thinking"), [], true);
  }

  /**
   * @template {RequestType} Type
   * @param {Draft<Type>} frame
   * @returns {Promise<AnswerTo<Type>>}
   */
  async #request(frame) {
    if (["daily", "duel", "pastdaily"].includes(frame.type) || ("grade" in frame && frame.grade))
      toast(phrase("thinking"), [], true);
    const answer = await this.#socket.request(frame);
    this.hear(answer);
    return answer;
  }

  /** @param {Table} before */
  #onChange(before) {
    const { table } = this.game;
    const hasMoved = !isSamePosition(before, table);
    if (hasMoved) {
      this.#screen.preview = null;
      this.#screen.clearAdvice();
    }
    this.#screen.draw();
    this.#chanceBar.refresh();
    if (before.game !== table.game) say(table.title);
    else if (hasMoved) sayChanges(sceneOf(before), sceneOf(table));
    if (hasMoved) this.#onNewPosition();
    if (before.game === table.game && before.state === "playing" && table.state !== "playing")
      this.#onEnd(table);
  }

  #onNewPosition() {
    const { table } = this.game;
    if (table.game === this.#awaitedRace) this.#awaitedRace = "";
    this.#socket.start = this.#awaitedRace ? `join_${this.#awaitedRace}` : `game_${table.game}`;
    keep("sessionStorage", "start", this.#socket.start);
    if (!table.isStuck) return;
    /** @type {Offer[]} */
    const waysOut = table.allowed.includes("check")
      ? [
          [phrase("goBack"), () => check(this.#desk)],
          [phrase("newGame"), () => showNewGame(this.#desk)],
        ]
      : [[phrase("menu"), () => showMenu(this.#desk)]];
    toast(phrase("stuck"), waysOut);
  }

  /** @param {Table} table */
  #onEnd(table) {
    const hasWon = table.state === "won";
    if (hasWon) vibrate("success");
    say(table.ending?.headline ?? "");
    const pause = hasWon ? celebrate(byId("table"), table.home) : 0;
    setTimeout(() => {
      if (this.game.table.game === table.game && !document.querySelector("dialog[open]"))
        showEnding(this.#desk);
    }, pause);
  }

  /**
   * @param {Answer} answer
   * @param {Wish} [wish]
   */
  #onAnswer(answer, wish) {
    if (byId("toast").textContent === phrase("thinking") && !answer.standings)
      this.#screen.clearAdvice();
    const { question } = this.game.table;
    if (question && (answer.table || wish?.fields.type === "name"))
      askForCard(this.#desk, question);
    if (answer.refusal) {
      this.#onRefusal(answer.refusal, wish);
      return;
    }
    if (wish?.fields.type === "name" && wish.fields.cards && !question) this.#adviseIfOn();
    if (answer.review) showReview(this.#desk, answer.review);
    if (answer.hint) {
      this.#screen.marks.showHint(answer.hint);
      if (answer.hint.type === "move") this.#sayMove(answer.hint);
    }
    const offers = this.#planOffers(answer);
    if (answer.back)
      offers.push([phrase("goBack"), () => this.#ask({ type: "undo", count: answer.back })]);
    if (answer.text)
      toast(answer.text, offers, offers.length > 0 || Boolean(answer.hint || answer.awaits));
  }

  /** Someone who is playing elsewhere came for advice, so it follows each new card unasked. */
  #adviseIfOn() {
    if (this.game.table.allowed.includes("hint")) this.#ask({ type: "hint" });
  }

  /**
   * @param {Answer} answer
   * @returns {Offer[]}
   */
  #planOffers({ planLabel, steps }) {
    if (!planLabel || !steps) return [];
    /** @type {Offer} */
    const play = [planLabel, () => this.#ask({ type: "plan" })];
    return [[phrase("showPlan"), () => showPlan(this.#screen, steps, play)], play];
  }

  /**
   * @param {Refusal} refusal
   * @param {Wish} [wish]
   */
  #onRefusal(refusal, wish) {
    if (refusal.reason === "would_drop_game") {
      confirm(phrase("restart"), refusal.text, () => this.#ask({ type: "restart", drop: true }));
      return;
    }
    vibrate("error");
    for (const card of wish?.grip ? this.#screen.board.cardsOf(wish.grip) : []) card.shake();
    /** @type {Offer} */
    const fill = [phrase("fillAndDeal"), () => this.#ask({ type: "deal", fill: true })];
    toast(refusal.text, refusal.canFill ? [fill] : []);
  }

  /** @param {{source: number, target: number, count: number}} move */
  #sayMove({ source, target, count }) {
    const card = this.#screen.board.piles[source].at(-count)?.node.ariaLabel ?? "";
    say(phrase("moved", { card, source: source + 1, target: target + 1 }));
  }

  /** @param {Table} table */
  #showFirstMove(table) {
    if (table.revision > 0 || table.state !== "playing") return;
    toast(phrase("firstMove"), [], true);
    if (!table.allowed.includes("rank_moves")) return;
    const [best] = allDrops(table);
    this.#screen.marks.showHint(best ? { type: "move", ...best } : { type: "deal" });
  }
}
