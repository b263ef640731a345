// Made by `make frames` from the Python classes, less their suffix Json. Do not edit.

export type ServerFrame =
  | Answer
  | Bye
  | ContestNews
  | Offer
  | OthersHere
  | Pong
  | SettingsChanged
  | TableChanged
  | Waiting
  | Welcome;

/** Each request, by its type. */
export interface Requests {
  accept: AcceptRequest;
  bestgame: BestGameRequest;
  calendar: CalendarRequest;
  chance: ChanceRequest;
  check: CheckRequest;
  collect: CollectRequest;
  contests: ContestsRequest;
  dailies: DailiesRequest;
  daily: DailyRequest;
  deal: DealRequest;
  duel: DuelRequest;
  duels: DuelsRequest;
  enterrace: EnterRaceRequest;
  export: ExportRequest;
  finish: FinishRequest;
  follow: FollowRequest;
  forget: ForgetRequest;
  games: GamesRequest;
  hint: HintRequest;
  hold: HoldRequest;
  join: JoinRequest;
  leaderboard: LeaderboardRequest;
  leave: LeaveRequest;
  look: LookRequest;
  move: MoveRequest;
  name: NameCardsRequest;
  new: NewGameRequest;
  open: OpenRequest;
  pastdaily: PastDailyRequest;
  plan: PlanRequest;
  playon: PlayOnRequest;
  position: PositionRequest;
  puzzle: PuzzleRequest;
  races: RacesRequest;
  ready: ReadyRequest;
  redo: RedoRequest;
  replay: ReplayRequest;
  resign: ResignRequest;
  restart: RestartRequest;
  resume: ResumeRequest;
  review: ReviewRequest;
  rules: RulesRequest;
  seat: SeatRequest;
  seed: SeedRequest;
  settings: SettingsRequest;
  share: ShareRequest;
  solution: SolutionRequest;
  solve: SolveRequest;
  standings: StandingsRequest;
  star: StarRequest;
  statistics: StatisticsRequest;
  tables: TablesRequest;
  together: TogetherRequest;
  tutorial: TutorialRequest;
  undo: UndoRequest;
  watch: WatchRequest;
  watchers: WatchersRequest;
  withdraw: WithdrawRequest;
}

/** Each request's answer, by its type. */
export interface Answers {
  accept: Answer;
  bestgame: BestGameAnswer;
  calendar: CalendarAnswer;
  chance: ChanceAnswer;
  check: CheckAnswer;
  collect: Answer;
  contests: ContestsAnswer;
  dailies: DailiesAnswer;
  daily: Answer;
  deal: Answer;
  duel: DuelAnswer;
  duels: DuelsAnswer;
  enterrace: Answer;
  export: ExportAnswer;
  finish: Answer;
  follow: Answer;
  forget: Answer;
  games: GamesAnswer;
  hint: HintAnswer;
  hold: Answer;
  join: Answer;
  leaderboard: LeaderboardAnswer;
  leave: Answer;
  look: LookAnswer;
  move: Answer;
  name: Answer;
  new: Answer;
  open: Answer;
  pastdaily: Answer;
  plan: Answer;
  playon: Answer;
  position: PositionAnswer;
  puzzle: Answer;
  races: RacesAnswer;
  ready: Answer;
  redo: Answer;
  replay: ReplayAnswer;
  resign: Answer;
  restart: Answer;
  resume: Answer;
  review: ReviewAnswer;
  rules: RulesAnswer;
  seat: Answer;
  seed: Answer;
  settings: SettingsAnswer;
  share: ShareAnswer;
  solution: SolutionAnswer;
  solve: SolveAnswer;
  standings: StandingsAnswer;
  star: Answer;
  statistics: StatisticsAnswer;
  tables: TablesAnswer;
  together: Answer;
  tutorial: TutorialAnswer;
  undo: Answer;
  watch: Answer;
  watchers: WatchersAnswer;
  withdraw: Answer;
}

export interface AcceptRequest {
  type: "accept";
  /** A challenge or a duel, as a link or a ``/start`` line. */
  code: string;
  drop?: boolean;
  id: string;
}

/** The answer to a request. Any request may get this plain one, as when it is refused. */
export interface Answer {
  type: "answer";
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  /** The request's id. The connection fills it in. */
  id?: string;
}

export interface BestGameAnswer {
  type: "answer";
  title: string;
  played: PlayedGame;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface BestGameRequest {
  type: "bestgame";
  game: string;
  id: string;
}

export interface Bye {
  type: "bye";
  why: ByeReason;
  text: string;
  detail: string;
}

export type ByeReason =
  | "bad_frame"
  | "erased"
  | "full"
  | "not_now"
  | "replaced"
  | "signed_out"
  | "too_fast";

export interface Calendar {
  group: string;
  hasEarlier: boolean;
  /** The date and the label of each day. */
  days: Array<[string, string]>;
}

export interface CalendarAnswer {
  type: "answer";
  calendar: Calendar;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface CalendarRequest {
  type: "calendar";
  group?: string;
  weeks_back?: number;
  id: string;
}

/** All that it takes to lay the cards out. */
export interface Cards {
  columns: Column[];
  /** How many cards are in the stock. */
  stock: number;
  /** How many deals are left. */
  deals: number;
  /** The suit of each run that has left the table. */
  home: string[];
  /** How many runs it takes to win. */
  runs: number;
}

export interface Chance {
  game: string;
  revision: number;
  /** The chance to win, from 0 to 1. */
  share: number;
  text: string;
}

export interface ChanceAnswer {
  type: "answer";
  chance: Chance;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** Ask for the chance to win the game that is showing. */
export interface ChanceRequest {
  type: "chance";
  id: string;
}

export interface CheckAnswer {
  type: "answer";
  /** How many moves to undo to reach a table that can be won, if that is known. */
  back: number | null;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface CheckRequest {
  type: "check";
  id: string;
  game: string;
  revision: number;
}

export interface CollectAction {
  type: "collect";
  column: number;
}

export interface CollectRequest {
  type: "collect";
  column: number;
  id: string;
  game: string;
  revision: number;
}

export interface Column {
  /** How many cards are face down. */
  down: number;
  /** The face-up cards, with two letters for each. */
  up: string;
}

/** What only a group's shared game has. */
export interface Company {
  /** Who took the last step; empty if nobody has. */
  mover: string;
  /** Where that step's cards went, if it was a move. */
  column: number | null;
  /** That step and its maker, in words. */
  deed: string;
  /** Who may move, in words. */
  turn: string;
  takesTurns: boolean;
  isSeated: boolean;
}

export interface Contest {
  id: string;
  title: string;
  /** When it starts, for a lobby, and else when it ends. None once it has ended. */
  until: number | null;
  count: number;
  /** The first few, and the player. */
  entrants: Entrant[];
  isRace: boolean;
  /** In a knockout's round, whom they are drawn against. */
  rival: string;
  /** It changes whenever the standings may have. */
  mark: string;
}

/** How the contests that concern the page stand. */
export interface ContestNews {
  type: "contests";
  lobby?: Contest | null;
  /** That of the game that is showing. */
  playing?: Contest | null;
}

export interface ContestsAnswer {
  type: "answer";
  contests: GroupContest[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** Ask which tournaments are on in their groups. */
export interface ContestsRequest {
  type: "contests";
  id: string;
}

export interface DailiesAnswer {
  type: "answer";
  dailies: DailyRow[];
  streak: number;
  /** The last days of the first daily, oldest first. */
  week: Array<[string, DayMark]>;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface DailiesRequest {
  type: "dailies";
  id: string;
}

export interface DailyRequest {
  type: "daily";
  group?: string;
  id: string;
}

export interface DailyRow {
  group: string;
  title: string;
  /** The name of the variant and its suits. */
  game: string;
  hasBegun: boolean;
}

export type DayMark =
  | "missed"
  | "no_daily"
  | "played"
  | "won"
  | "won_later";

export interface DealAction {
  type: "deal";
}

export interface DealRequest {
  type: "deal";
  /** Whether to fill the empty columns first. */
  fill?: boolean;
  id: string;
  game: string;
  revision: number;
}

export interface DuelAnswer {
  type: "answer";
  share: string;
  /** The id of the duel that the line invites to. */
  duel: string;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface DuelRequest {
  type: "duel";
  /** If given, the duel is a rematch in this rivalry. */
  rivalry?: string;
  id: string;
}

export interface DuelsAnswer {
  type: "answer";
  duels: WaitingDuel[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** List the duels that wait for them, and theirs that wait for a rival. */
export interface DuelsRequest {
  type: "duels";
  id: string;
}

export interface Ending {
  headline: string;
  /** The label and the points of each part of the score. */
  items: Array<[string, number]>;
  seed: string;
  /** The game's place, its records, or how a match stands. */
  lines: string[];
  /** The id to ask for a rematch with. Empty until there can be one. */
  rivalry: string;
  canShare: boolean;
  isDaily: boolean;
}

export interface EnterRaceRequest {
  type: "enterrace";
  race: string;
  id: string;
}

export interface Entrant {
  place: number;
  name: string;
  /** How far their game has got, from 0 to 1. */
  share: number;
  isReady: boolean;
  isOwn: boolean;
}

export interface ExportAnswer {
  type: "answer";
  /** The text of a table file. */
  file: string;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface ExportRequest {
  type: "export";
  id: string;
  game: string;
  revision: number;
}

export interface FinishRequest {
  type: "finish";
  id: string;
  game: string;
  revision: number;
}

/** Play the first moves of the solution. */
export interface FollowRequest {
  type: "follow";
  count: number;
  id: string;
  game: string;
  revision: number;
}

export interface ForgetRequest {
  type: "forget";
  id: string;
}

export interface GameList {
  rows: GameRow[];
  page: number;
  pages: number;
  /** The key and the name of each variant that the player has a game of. */
  variants: Array<[string, string]>;
}

export interface GameRow {
  game: string;
  title: string;
  result: string;
  /** When it was last played, in seconds since 1970. */
  at: number;
  state: GameState;
}

export type GameState =
  | "aside"
  | "lost"
  | "on"
  | "won";

export interface GamesAnswer {
  type: "answer";
  games: GameList;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface GamesRequest {
  type: "games";
  only?: "" | "contests" | "starred" | "wins";
  variant?: string;
  page?: number;
  id: string;
}

export type Grade =
  | "easy"
  | "hard"
  | "medium";

export interface GroupContest {
  id: string;
  title: string;
  group: string;
  status: string;
  /** As in `StandingsJson`. */
  at: number;
}

export interface GroupTable {
  start: string;
  group: string;
  isOn: boolean;
}

export interface Hello {
  type: "hello";
  by: "discord" | "link" | "session" | "telegram";
  proof: string;
  start?: string;
  language?: string;
  /** Whether the page has played before this socket. */
  is_resumed?: boolean;
}

export interface HintAnswer {
  type: "answer";
  hint: MoveAction | CollectAction | DealAction;
  steps: Step[];
  /** The label of the button that plays the whole plan. Empty if the plan is one move. */
  planLabel: string;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface HintRequest {
  type: "hint";
  id: string;
  game: string;
  revision: number;
}

/** Show the others which card this player has picked up. */
export interface HoldRequest {
  type: "hold";
  /** Its column and its row, or None once it is put down. */
  held?: [number, number] | null;
  id: string;
}

export interface JoinRequest {
  type: "join";
  contest: string;
  id: string;
}

export interface Leader {
  place: number;
  name: string;
  points: number;
  isOwn: boolean;
}

export interface Leaderboard {
  /** The id and the name of each that they can ask for. The world's id is empty. */
  groups: Array<[string, string]>;
  rows: Leader[];
  page: number;
  pages: number;
}

export interface LeaderboardAnswer {
  type: "answer";
  leaderboard: Leaderboard;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface LeaderboardRequest {
  type: "leaderboard";
  group?: string;
  period?: "all" | "season" | "week";
  page?: number;
  id: string;
}

/** Leave the lobby that they are in. */
export interface LeaveRequest {
  type: "leave";
  id: string;
}

export interface Lesson {
  cards: Cards;
  text: string;
  /** What the player is to do; None in the last. */
  action: MoveAction | CollectAction | DealAction | null;
}

export interface LookAnswer {
  type: "answer";
  looked: Table;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** Ask for one of their games without showing it, to save moves that a closed page left. */
export interface LookRequest {
  type: "look";
  game: string;
  id: string;
}

export interface Mistake {
  /** How many moves came before it. */
  moves: number;
  chance: number;
  text: string;
  label: string;
  /** The better plan. */
  steps: Step[];
}

export interface MoveAction {
  type: "move";
  source: number;
  target: number;
  count: number;
}

export interface MoveRequest {
  type: "move";
  source: number;
  /** How many cards. None means as many as the target takes, or else the column's whole run. */
  count?: number | null;
  /** None means the cards' best place. */
  target?: number | null;
  id: string;
  game: string;
  revision: number;
}

export interface NameCardsRequest {
  type: "name";
  /** The cards as they were typed. Empty drops the move that waits for them. */
  cards: string;
  id: string;
  game: string;
  revision: number;
}

export interface NewGameRequest {
  type: "new";
  variant?: string;
  suits?: 1 | 2 | 4 | null;
  scoring?: Scoring | null;
  seed?: string;
  grade?: Grade | null;
  /** Whether the player has agreed to what is lost by putting their casual game aside. */
  drop?: boolean;
  id: string;
}

/** News for the player, with one thing that they might do about it. */
export interface Offer {
  type: "offer";
  text: string;
  action: "join" | "open" | "rematch";
  /** The id of the contest, the game or the rivalry. */
  target: string;
}

export interface OpenRequest {
  type: "open";
  game: string;
  id: string;
}

/** Who else has the same shared table open. */
export interface OthersHere {
  type: "others";
  others: Visitor[];
}

/** What the welcome and every answer may ask the page to show. */
export interface PageUpdate {
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  /** The id of the contest whose lobby the player has just entered. */
  awaits?: string;
}

export interface PastDailyRequest {
  type: "pastdaily";
  day: string;
  group?: string;
  drop?: boolean;
  id: string;
}

export type Permit =
  | "chance"
  | "check"
  | "export"
  | "finish"
  | "hint"
  | "move"
  | "rank_moves"
  | "redo"
  | "replay"
  | "restart"
  | "resume"
  | "review"
  | "share"
  | "solve"
  | "star"
  | "undo";

export interface Ping {
  type: "ping";
}

/** Play the whole plan of the last hint. */
export interface PlanRequest {
  type: "plan";
  id: string;
  game: string;
  revision: number;
}

/** Start a casual game from a reviewed game's table after so many moves. */
export interface PlayOnRequest {
  type: "playon";
  game: string;
  moves: number;
  drop?: boolean;
  id: string;
}

/** One action of a game, and what it changed. */
export interface Played {
  action: MoveAction | CollectAction | DealAction;
  label: string;
  columns: Array<[number, Column]>;
  stock: number;
  deals: number;
  home: string[];
}

/** A game from its first table to its last, without what was undone. It has no hidden card. */
export interface PlayedGame {
  first: Cards;
  moves: Played[];
}

export interface Pong {
  type: "pong";
}

export interface PositionAnswer {
  type: "answer";
  /** What is wrong with the pasted position. */
  fault: string;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface PositionRequest {
  type: "position";
  text: string;
  id: string;
}

export interface Progress {
  title: string;
  inWords: string;
  note: string;
  /** The win rate at each point, oldest first. */
  wins: number[];
  accuracy: Array<number | null>;
  /** Of the two lines. */
  names: [string, string];
  /** The times of the first point and the last, in seconds since 1970. */
  span: [number, number];
}

export interface PuzzleRequest {
  type: "puzzle";
  /** Whether it should come from one of their own games. */
  is_own?: boolean;
  id: string;
}

/** Asks which card a move turned up, in a game from elsewhere. The move waits for the answer. */
export interface Question {
  text: string;
  isDeal: boolean;
  /** The code and the label of each card that it could be. */
  cards: Array<[string, string]>;
}

export interface Race {
  id: string;
  title: string;
  group: string;
  lines: string[];
}

export interface RacesAnswer {
  type: "answer";
  races: Race[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** Ask which puzzle races are open in their groups. */
export interface RacesRequest {
  type: "races";
  id: string;
}

export interface ReadyRequest {
  type: "ready";
  contest: string;
  id: string;
}

export type Reason =
  | "already_started"
  | "already_won"
  | "attempt_over"
  | "attempt_used"
  | "bad_link_code"
  | "bad_setting"
  | "bad_start_time"
  | "cannot_watch"
  | "cards_hidden"
  | "cards_unknown"
  | "challenge_expired"
  | "crowded"
  | "game_over"
  | "group_busy"
  | "has_bye"
  | "hints_off"
  | "home_group"
  | "illegal"
  | "newer_record"
  | "no_duel_waiting"
  | "no_game"
  | "no_habit"
  | "no_line"
  | "no_longer_kept"
  | "no_restart"
  | "no_rival"
  | "no_such_day"
  | "no_such_entrant"
  | "no_table"
  | "no_tournament"
  | "not_a_group"
  | "not_admin"
  | "not_at_a_shared_table"
  | "not_at_this_table"
  | "not_entered"
  | "not_in_a_puzzle"
  | "not_in_this_round"
  | "not_kept"
  | "not_member"
  | "not_organiser"
  | "not_resigned"
  | "not_started"
  | "not_your_game"
  | "nothing_to_name"
  | "out_of_date"
  | "race_over"
  | "ranked_game_on"
  | "repeated"
  | "rival_has_played"
  | "search_failed"
  | "secret"
  | "signed_out"
  | "still_in_contest"
  | "store_down"
  | "table_in_use"
  | "time_is_up"
  | "too_early_to_replay"
  | "too_early_to_review"
  | "too_late_to_join"
  | "too_long"
  | "too_many_contests"
  | "too_many_groups"
  | "too_many_players"
  | "too_many_requests"
  | "too_many_searches"
  | "too_many_stars"
  | "too_many_starts"
  | "too_many_watchers"
  | "unreachable"
  | "workers_busy"
  | "would_drop_game"
  | "would_end_attempt";

export interface RedoRequest {
  type: "redo";
  id: string;
  game: string;
  revision: number;
}

export interface Refusal {
  /** None if the request failed, and was not refused by a rule. */
  reason: Reason | null;
  text: string;
  /** Whether a refused deal would go through if the empty columns were filled first. */
  canFill?: boolean;
}

export interface ReplayAnswer {
  type: "answer";
  played: PlayedGame;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface ReplayRequest {
  type: "replay";
  id: string;
  game: string;
  revision: number;
}

export interface ResignRequest {
  type: "resign";
  id: string;
  game: string;
  revision: number;
}

export interface RestartRequest {
  type: "restart";
  drop?: boolean;
  id: string;
  game: string;
  revision: number;
}

export interface ResumeRequest {
  type: "resume";
  id: string;
  game: string;
  revision: number;
}

export interface Review {
  game: string;
  summary: string;
  /** The chance to win at the start. */
  first: number;
  /** The chance to win at each move. */
  points: Array<[chosen: number, shown: number, is_deal: boolean]>;
  /** The same in words: at the start, and after each move whose table was appraised. */
  chanceTexts: string[];
  /** The costliest slips, costliest first. */
  mistakes: Mistake[];
  /** All of them, in the order of play. */
  slips: Mistake[];
}

export interface ReviewAnswer {
  type: "answer";
  review: Review;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface ReviewRequest {
  type: "review";
  id: string;
  game: string;
  revision: number;
}

export interface RulesAnswer {
  type: "answer";
  sections: string[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface RulesRequest {
  type: "rules";
  id: string;
}

export type Scoring =
  | "standard"
  | "sun"
  | "windows";

export interface SeatRequest {
  type: "seat";
  change: "end" | "free" | "leave" | "restart" | "sit" | "turns";
  id: string;
  game: string;
  revision: number;
}

export interface SeedRequest {
  type: "seed";
  id: string;
  game: string;
  revision: number;
}

export interface Settings {
  language: string;
  theme: string;
  fourColours: boolean;
  showsChance: boolean;
  showsName: boolean;
  /** The time of day of the player's reminder. Empty if they get none. */
  reminder: string;
}

export interface SettingsAnswer {
  type: "answer";
  settings: Settings;
  words: Words;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface SettingsChanged {
  type: "settings";
  settings: Settings;
  words: Words;
}

/** Change the settings that are given, and leave the rest. */
export interface SettingsRequest {
  type: "settings";
  language?: string | null;
  theme?: "" | "contrast" | "dark" | "light" | null;
  four_colours?: boolean | null;
  shows_chance?: boolean | null;
  shows_name?: boolean | null;
  reminder?: string | null;
  zone?: string;
  id: string;
}

/** What the page needs before it has a socket. It is written into the HTML. */
export interface Setup {
  words: Words;
  activityId: string;
}

export interface ShareAnswer {
  type: "answer";
  /** A line with a link, for the player to pass on. */
  share: string;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface ShareRequest {
  type: "share";
  id: string;
  game: string;
  revision: number;
}

export interface SolutionAnswer {
  type: "answer";
  solution: Step[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface SolutionRequest {
  type: "solution";
  id: string;
  game: string;
  revision: number;
}

export interface SolveAnswer {
  type: "answer";
  solution: Step[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface SolveRequest {
  type: "solve";
  id: string;
  game: string;
  revision: number;
}

export interface StandingRow {
  place: number;
  name: string;
  result: string;
  rating: string;
  isOwn: boolean;
}

export interface Standings {
  title: string;
  /** It may hold ``{time}``, for the page to give ``at`` in the player's own zone. */
  status: string;
  at: number;
  conditions: string;
  page: number;
  pages: number;
  rows: StandingRow[];
}

export interface StandingsAnswer {
  type: "answer";
  standings: Standings;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface StandingsRequest {
  type: "standings";
  game: string;
  page?: number;
  id: string;
}

export interface StarRequest {
  type: "star";
  is_starred: boolean;
  id: string;
  game: string;
  revision: number;
}

export interface Statistics {
  /** For each kind of game, a title and then its lines. */
  tallies: Array<string[]>;
  puzzles: string;
  daily: string;
  progress: Progress | null;
  habit: string;
}

export interface StatisticsAnswer {
  type: "answer";
  statistics: Statistics;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface StatisticsRequest {
  type: "statistics";
  id: string;
}

/** One step of a plan, with the cards as they lie before it. */
export interface Step {
  cards: Cards;
  action: MoveAction | CollectAction | DealAction;
  label: string;
}

export interface Table {
  columns: Column[];
  stock: number;
  deals: number;
  home: string[];
  runs: number;
  game: string;
  /** The number of moves that the server has saved. */
  revision: number;
  state: "over" | "playing" | "won";
  title: string;
  variant: string;
  suits: number;
  scoring: Scoring;
  score: number;
  allowed: Permit[];
  /** Whether a completed run stays until it is collected. */
  keepsRuns: boolean;
  hasDeals: boolean;
  dealsOntoGaps: boolean;
  /** As in a `Snapshot`, by the server's clock. */
  clock: [number, number | null] | null;
  isStuck: boolean;
  isFinishable: boolean;
  /** Whether Finish would stop the game from counting. */
  finishWouldCost: boolean;
  isCasual: boolean;
  isStarred: boolean;
  /** The game's `Side`. Empty for a casual game or a contest's. */
  side: string;
  isRatedPuzzle: boolean;
  question: Question | null;
  /** A rival's result, in a game against one. */
  toBeat: string;
  hasStandings: boolean;
  /** Whether the game can set a record. */
  counts: boolean;
  whyUncounted: string;
  ending: Ending | null;
  /** What a hello names to come back to this game, if it is not the player's own. */
  start?: string;
  company?: Company | null;
  /** Whether it is another player's game, which can only be looked at. */
  isWatched?: boolean;
}

/** The game has changed elsewhere. */
export interface TableChanged {
  type: "table";
  table: Table;
}

export interface TablesAnswer {
  type: "answer";
  tables: GroupTable[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface TablesRequest {
  type: "tables";
  id: string;
}

/** Go to a group's table, and deal it a game unless one is on. */
export interface TogetherRequest {
  type: "together";
  /** As in a hello. */
  start: string;
  id: string;
}

export interface TutorialAnswer {
  type: "answer";
  lessons: Lesson[];
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

export interface TutorialRequest {
  type: "tutorial";
  id: string;
}

export interface UndoRequest {
  type: "undo";
  count?: number | null;
  id: string;
  game: string;
  revision: number;
}

export interface Visitor {
  name: string;
  /** The column and the row of the card that they are holding. */
  held: [number, number] | null;
}

/** Something to show while an answer is slow to come. */
export interface Waiting {
  type: "waiting";
  text: string;
}

export interface WaitingDuel {
  duel: string;
  text: string;
  /** The line to pass on, if it is they who wait for a rival. */
  invitation: string;
}

export interface WatchRequest {
  type: "watch";
  /** One of `WatchingJson.games`. With neither this nor a code, they stop watching. */
  game?: string;
  /** From a player's link. */
  code?: string;
  is_sure?: boolean;
  id: string;
}

export interface WatchersAnswer {
  type: "answer";
  watching: Watching;
  table?: Table | null;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  id?: string;
}

/** Ask whom they can watch and who watches them, after any change to the latter. */
export interface WatchersRequest {
  type: "watchers";
  change?: "" | "close" | "link";
  id: string;
}

export interface Watching {
  /** The id of each game that they may watch, and its player's name. */
  games: Array<[string, string]>;
  /** Who watches their own casual game, in words. Empty if they have no such game. */
  audience: string;
  isOpen: boolean;
  link: string;
}

export interface Welcome {
  type: "welcome";
  table: Table;
  text?: string;
  refusal?: Refusal | null;
  awaits?: string;
  settings: Settings;
  words: Words;
  isNewcomer: boolean;
  /** Tells apart the players of one browser. It does not give away their id. */
  player: string;
  now: number;
  /** The token to reconnect with. */
  session: string;
  /** What a Discord Activity gives to Discord's SDK. Empty elsewhere. */
  accessToken: string;
}

export interface WithdrawRequest {
  type: "withdraw";
  duel: string;
  id: string;
}

/** All that the page says, in one language. Each list holds values with their labels. */
export interface Words {
  language: string;
  phrases: Record<string, string>;
  /** The spoken name of each card, by its code. */
  cards: Record<string, string>;
  variants: Array<[string, string]>;
  suits: Array<[number, string]>;
  scorings: Array<[Scoring, string]>;
  grades: Array<[Grade | null, string]>;
  themes: Array<["" | "contrast" | "dark" | "light", string]>;
  languages: Array<[string, string]>;
}
