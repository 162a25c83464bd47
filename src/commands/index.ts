import { books } from "./books.js";
import { branching } from "./branch.js";
import { campaigns } from "./campaign.js";
import { care } from "./care.js";
import { chronicle } from "./chronicle.js";
import type { Command, Control, Feature } from "./command.js";
import { consents } from "./folder/consent.js";
import { context } from "./folder/context.js";
import { drafting } from "./folder/drafts.js";
import { editing, removing } from "./folder/edit.js";
import { modelChoice } from "./folder/model.js";
import { starting } from "./folder/start.js";
import { transfers } from "./folder/transfer.js";
import { forgetting } from "./forget.js";
import { gmSeat } from "./gm/index.js";
import { help } from "./help.js";
import { journal } from "./journal.js";
import { lookup } from "./lookup.js";
import { memory } from "./memory.js";
import { money } from "./money.js";
import { odds } from "./odds.js";
import { party } from "./party.js";
import { recaps } from "./recap.js";
import { rewinding } from "./rewind.js";
import { answers } from "./rules/answers.js";
import { characters } from "./rules/character.js";
import { clock } from "./rules/clock.js";
import { fights } from "./rules/fight.js";
import { importing } from "./rules/import.js";
import { menus } from "./rules/menus.js";
import { rollButtons } from "./rules/roll-buttons.js";
import { turns } from "./rules/turns.js";
import { seating } from "./seats.js";
import { skills } from "./skills.js";
import { story } from "./story.js";
import { whispers } from "./whisper.js";

const FEATURES: Feature[] = [
  seating,
  books,
  party,
  characters,
  importing,
  menus,
  fights,
  turns,
  clock,
  answers,
  rollButtons,
  odds,
  skills,
  story,
  whispers,
  care,
  memory,
  lookup,
  forgetting,
  journal,
  recaps,
  chronicle,
  rewinding,
  branching,
  money,
  gmSeat,
  help(() => COMMANDS),
  starting,
  campaigns,
  editing,
  transfers,
  removing,
  context(isBuiltIn),
  modelChoice,
  drafting,
  consents,
];

/** Every front end offers these commands. */
export const COMMANDS: Command[] = FEATURES.flatMap((feature) => feature.commands ?? []);
export const MESSAGE_COMMANDS: Command[] = FEATURES.flatMap((feature) => feature.messageCommands ?? []);
export const CONTROLS: Control[] = FEATURES.flatMap((feature) => feature.controls ?? []);

const BUILT_IN_NAMES = new Set(COMMANDS.map(({ name }) => name.split(" ")[0]));

export function isBuiltIn(name: string): boolean {
  return BUILT_IN_NAMES.has(name);
}
