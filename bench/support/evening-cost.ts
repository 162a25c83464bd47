import { waitOf } from "../../src/game/combat/run.js";
import { fightContext } from "../../src/table/fight/context.js";
import { tools } from "../../test/stand-ins/claude.js";
import { clock } from "../../test/stand-ins/clock.js";
import { eventually, latch } from "../../test/support/world.js";
import { openEvening } from "./evening-table.js";
import { playFifthEvening } from "./fifth-evening.js";
import { storyteller } from "./story.js";
import { templateFiles } from "./template.js";

const MAX_LINES_OF_A_FIGHT = 60;
const CHOICES = ["Press on", "Look around", "Turn back"];
/** After any of these the DM waits for the results. After the others it narrates in the same reply. */
const UNFORESEEN = ["check", "damage", "fight", "search", "skill"];

/** Counts whispers too. */
export const turnsPlayed = (world) => world.table().ledger.select("type = 'narration'").length;

/** Plays the fifth-edition evening with this long between turns. Gives each fight's pace, rounds, turns and calls. */
export async function replayEvening(world, minutesApart) {
  const { claude, discord, channel } = world;
  const story = storyteller("evening");
  const replyOf = (calls, isLast) =>
    isLast && !calls.some(([name]) => UNFORESEEN.includes(name))
      ? tools(...calls, ["narrate", { text: story.sentences(6), choices: CHOICES }])
      : tools(...calls);
  const files = templateFiles("salt-stair");
  files["CLAUDE.md"] = files["CLAUDE.md"].replace("---", "---\ndeadline: 30d\nstarting_level: 3");
  const evening = await openEvening(world, files, replyOf);
  const { players, books, posts, standing } = evening;
  const narration = () =>
    [story.sentences(6), ...(books().fight ? [] : CHOICES.map((one, i) => `${i + 1}. ${one}`))].join("\n");
  claude.now = clock.now;
  claude.unscripted = narration;
  claude.background = ({ body }) => {
    if (!body.output_config?.format) return story.sentences(6);
    const turn = world.table().ledger.lastTurn;
    const item = (kind) => ({ kind, name: `The ${kind} of turn ${turn}`, text: story.sentences(1), turn, done: false });
    return JSON.stringify({ journal: ["quest", "person", "place"].map(item), notes: [] });
  };

  const fights = [];
  const wait = () => waitOf(fightContext(world.table()));
  const hasCard = (label) => posts().findLast(({ buttons }) => buttons.some((one) => one.label.includes(label)));

  /** The first line starts a turn, and the others arrive while the DM is answering it. */
  async function declare([first, ...others], moveOf) {
    const { round } = books().fight;
    const foes = () => standing("monster").map(({ name }) => name);
    const next = (who) => ["fight", { step: "next", who }];
    const callsOf = (who) => [...moveOf(who, round)[1](foes()), next(who)];
    const [answering, before] = [latch(), claude.calls.length];
    const { ledger } = world.table();
    const [turnBefore, unanswered] = [ledger.lastTurn, [...others]];
    claude.will({ ...tools(...callsOf(first)), wait: answering.wait });
    claude.unscripted = ({ results }) => {
      const { sheet, question } = wait() ?? {};
      if (ledger.lastTurn > turnBefore && unanswered.length && sheet)
        return tools(...unanswered.splice(0).flatMap(callsOf));
      const who = sheet?.name;
      if (question || books().fight?.round !== round || ![first, ...others].includes(who) || unanswered.includes(who))
        return narration();
      // A refused move is given up, and an attack that is left when its target falls goes to the next foe.
      const hasAttacks = results.some(({ content }) => content.includes("has attacks left"));
      if (hasAttacks) return tools(["attack", { who, target: foes()[0] }], next(who));
      return results.some(({ is_error }) => is_error) ? tools(next(who)) : narration();
    };
    discord.say(channel, players[first], moveOf(first, round)[0]);
    await eventually(() => claude.calls[before]);
    for (const who of others) discord.say(channel, players[who], moveOf(who, round)[0]);
    await discord.gateway.drained();
    answering.release();
    await world.settle();
    claude.unscripted = narration;
    world.passTime(minutesApart * 60_000);
  }

  async function fight(pace, moveOf) {
    const [from, turnsBefore] = [claude.calls.length, turnsPlayed(world)];
    let rounds = 0;
    for (let lines = 0; books().fight; lines++) {
      if (lines > MAX_LINES_OF_A_FIGHT) throw new Error("a fight did not end");
      const { sheet, question } = wait();
      const { order, round } = books().fight;
      rounds = round;
      if (question) {
        const card = await eventually(() => hasCard("Never"));
        await world.press(players[sheet.name], card.buttons[0].label, card);
        continue;
      }
      const toCome = order.slice(order.findIndex(({ sheetId }) => sheetId === sheet.id)).map(({ who }) => who);
      const able = toCome.filter((who) => standing("character").some(({ name }) => name === who));
      await declare(pace === "together" ? able : [sheet.name], moveOf);
    }
    fights.push({ pace, rounds, turns: turnsPlayed(world) - turnsBefore, calls: claude.calls.slice(from) });
  }

  const paced =
    (act) =>
    async (...given) => {
      const before = claude.calls.length;
      await act(...given);
      if (claude.calls.length > before) world.passTime(minutesApart * 60_000);
    };
  const acts = ["say", "whisper", "press", "run", "rollAll", "restAll"];
  await playFifthEvening(Object.fromEntries(acts.map((name) => [name, paced(evening[name])])), fight);
  return fights;
}
