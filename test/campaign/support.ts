import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { newId } from "../../src/base/ids.js";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { performSkill } from "../../src/campaign/skills/run.js";
import { findSkill } from "../../src/campaign/skills/skill.js";
import { Batch } from "../../src/game/batch.js";
import { EMPTY_STATE } from "../../src/game/state.js";
import { skill } from "../archive/support.js";
import { writeTree } from "../support/files.js";
import { PARTY } from "../support/world.js";

export const SERVER = "campaigns/100000000000000001";
export const CAMPAIGN = `${SERVER}/200000000000000001-inn`;

export function layersIn(home) {
  return { host: home, server: join(home, SERVER), campaign: join(home, CAMPAIGN) };
}

export function load(folder, tree) {
  return loadCampaign({ campaign: writeTree(folder, tree) });
}

export function link(folder, path, target, type = "file") {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  symlinkSync(target, join(folder, path), type);
}

export const textOf = (campaign) => campaign.documents.map(({ text }) => text).join("\n");
export const namesOf = (campaign) => campaign.documents.map(({ name }) => name);
export const skillAt = (name, text) => ({ [`.claude/skills/${name}/SKILL.md`]: text });
export const skillsUnder = (folder, ...names) =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, skill(name)]));
export const numbered = (stem, length) => Array.from({ length }, (_, i) => `${stem}-${i}`);
export const ownSkills = ({ skills }) =>
  skills.flatMap(({ name, fileRoot }) => (fileRoot.kind === "campaign" ? [name] : [])).sort();

/** `a` is as `npx skills add` leaves it, and `b` as it does on Windows. `c` and `d` are linked by hand. */
export function withLinks(folder) {
  writeTree(folder, {
    "CLAUDE.md": "An inn.",
    ...skillsUnder(".agents/skills", "a", "b"),
    ...skillsUnder("lib", "c", "d"),
  });
  link(folder, ".claude/skills/a", "../../.agents/skills/a", "dir");
  link(folder, ".claude/skills/b", join(folder, ".agents/skills/b"), "junction");
  link(folder, ".claude/skills/c", "../../lib/c", "dir");
  link(folder, ".claude/skills/d", join(folder, "lib/d"), "junction");
  link(folder, "lib/loop", folder, "junction");
  return folder;
}

/** Mira uses a skill. Dice show these faces, and then 1. */
export async function use(campaign, name, raw = "", { named = {}, dice = [] } = {}) {
  const { rules } = campaign.settings;
  const context = {
    state: {
      ...EMPTY_STATE,
      sheets: PARTY.map((character) => ({ ...parseCharacter(character, rules), id: character.name })),
    },
    rules,
    actor: { role: "player", me: "Mira", speakers: ["Mira"] },
    turn: 1,
    lastPlayed: 0,
    party: PARTY.map((character) => ({ sheetId: character.name, away: false })),
    newId,
  };
  const batch = new Batch(context, () => dice.shift() ?? 1);
  const outcome = await performSkill(findSkill(campaign.skills, name), { raw, named }, batch);
  return { ...outcome, events: batch.events, mira: batch.context.state.sheets[0] };
}
