// The shapes of what the server sends. Columns and rows count from 0.

/**
 * @typedef {object} Cards All that it takes to lay a table out.
 * @property {{down: number, up: string, free: number}[]} columns `up` has two letters a card, and
 *   `free` says how many at the end move as one.
 * @property {number} stock
 * @property {number} deals
 * @property {string[]} home The suit of each run that has left the table.
 * @property {number} runs How many it takes to win.
 */

/** @typedef {[source: number, count: number, target: number, cost: number, isIdle: boolean]} Drop */

/**
 * @typedef {object} GameFacts
 * @property {string} game
 * @property {number} revision The number of moves that the server has saved.
 * @property {"playing" | "won" | "over"} state
 * @property {string} title
 * @property {string} variant
 * @property {number} suits
 * @property {string} scoring
 * @property {number} score
 * @property {string[]} allowed
 * @property {Drop[]} drops For the same cards, the best place comes first.
 * @property {number[]} collectable
 * @property {boolean} canDeal
 * @property {boolean} isStuck
 * @property {boolean} isFinishable
 * @property {boolean} isCasual
 * @property {"" | "puzzle" | "position"} side
 * @property {Question | null} question
 * @property {boolean} hasStandings
 * @property {boolean} counts
 * @property {string} whyUncounted
 * @property {string} toBeat A rival's result, in a challenge or a duel.
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Ending
 * @property {string} headline
 * @property {[string, number][]} items
 * @property {string} seed
 * @property {string[]} lines Its place, its records, or how a match stands.
 * @property {string} rivalry Set once there can be a rematch.
 * @property {boolean} isDaily
 * @property {boolean} canShare
 */

/** @typedef {Cards & GameFacts} Table */

/**
 * @typedef {object} Scene What is on the screen, which may be ahead of the server.
 * @property {string[][]} piles Each card's code, or "down".
 * @property {number[]} free
 * @property {number} stock
 * @property {number} deals
 * @property {string[]} home
 * @property {number} runs
 */

/**
 * @typedef {{type: "move", source: number, target: number, count: number}
 *   | {type: "collect", column: number} | {type: "deal"}} Action
 */

/** @typedef {{cards: Cards, action: Action, label: string}} Step One of a plan, and its table. */

/**
 * @typedef {object} Question A move waits until they say which card it showed.
 * @property {string} text
 * @property {boolean} isDeal
 * @property {[code: string, label: string][]} cards Those that it could be.
 */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {string} summary
 * @property {number} first The chance to win at the start.
 * @property {[chosen: number, shown: number, isDeal: boolean][]} points One for each move.
 * @property {{moves: number, chance: number, text: string, label: string, steps: Step[]}[]} mistakes
 */

/**
 * @typedef {object} Settings
 * @property {string} language
 * @property {string} theme
 * @property {boolean} fourColours
 * @property {boolean} showsChance
 * @property {string} reminder
 */

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {Record<string, string>} phrases
 * @property {Record<string, string>} cards
 * @property {[string, string][]} variants
 * @property {[number, string][]} suits
 * @property {[string, string][]} scorings
 * @property {[string, string][]} grades
 * @property {[string, string][]} themes
 * @property {[string, string][]} languages
 */

/**
 * @typedef {object} Standings
 * @property {string} title
 * @property {string} status
 * @property {string} conditions
 * @property {number} page
 * @property {number} pages
 * @property {{place: number, name: string, result: string, rating: string, isOwn: boolean}[]} rows
 */

/**
 * @typedef {object} Answer An answer to a request, or the welcome. Each has only some of these.
 * @property {Table} [table]
 * @property {{reason: string, text: string}} [refusal]
 * @property {string} [text]
 * @property {boolean} [canFill]
 * @property {Action} [hint]
 * @property {string} [planLabel]
 * @property {number} [back]
 * @property {Step[]} [steps]
 * @property {Review} [review]
 * @property {{game: string, revision: number, share: number, text: string}} [chance]
 * @property {string} [fault] What is wrong with a pasted position.
 * @property {string} [awaits] The race whose start they are waiting for.
 * @property {{game: string, title: string, progress: string}[]} [games]
 * @property {{group: string, title: string, game: string, hasBegun: boolean}[]} [dailies]
 * @property {{group: string, hasEarlier: boolean, days: [string, string][]}} [calendar]
 * @property {string} [share] A line to pass on.
 * @property {string} [duel] The duel that it invites to.
 * @property {Standings} [standings]
 * @property {{tallies: string[][], daily: string, puzzles: string,
 *   recent: [number, number, number][]}} [statistics]
 * @property {Settings} [settings]
 * @property {Words} [words]
 * @property {boolean} [isNewcomer]
 * @property {string} [session]
 * @property {string} [accessToken]
 */

/** @typedef {{type: string, id?: string} & Record<string, unknown>} Frame */

export {};
