// Requests as the page's code writes them, before the connection and the game fill in the rest.

import type { Answer, Answers, PageUpdate, Requests, Welcome } from "./frames.js";

/** Like Omit, but for each member of a union by itself. */
type Without<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;

export type RequestType = keyof Requests;
type Drafts = { [Type in RequestType]: Omit<Requests[Type], "id"> };
/** A request of this type, before it has an id. */
export type Draft<Type extends RequestType> = { type: Type } & Drafts[Type];
/** Any request that is about one revision of a game. */
export type GameRequest = Extract<Requests[RequestType], { revision: number }>;
/** A request about the game that is showing, before it names the game and its revision. */
export type GameDraft = Without<GameRequest, "id" | "game" | "revision">;
/** The welcome or any answer. Narrow it by a field, as in `"hint" in update`. */
export type AnyUpdate = PageUpdate | Welcome | Answers[RequestType];
/** An answer has the fields of its own kind only if the request succeeded. */
export type AnswerTo<Type extends RequestType> = Answer & Partial<Answers[Type]>;
