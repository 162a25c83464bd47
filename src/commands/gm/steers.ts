import { newId } from "../../base/ids.js";
import { clip, oneLine } from "../../base/strings.js";
import type { Button } from "../../delivery/post.js";
import type { BodyOf } from "../../store/entries.js";
import { type Steer, standingSteers } from "../../store/steers.js";
import { gmText } from "../../text/gm.js";
import { refuse } from "../../text/refusal.js";
import type { Command, Control } from "../command.js";
import type { CommandContext } from "../context.js";

/** Every request carries the steers, and the screen has a button for each. */
const MAX_STEERS = 20;
const MAX_STEER_LENGTH = 1000;
/** The engine cannot tell where a scene ends, so it takes one to last this many turns. */
const TURNS_IN_A_SCENE = 3;

/** A turn that is being played may have been asked for already, but its steers have not run out. */
export const steersAt = ({ table }: CommandContext): Steer[] => standingSteers(table.ledger, table.ledger.lastTurn + 1);

export const withdrawButton = (key: string, label: string): Button => ({ label, control: "withdraw", subject: key });

/** Makes a steer of the `text` option. With no `turns` it stands until it is withdrawn. */
export function newSteer(ctx: CommandContext, turns?: number): BodyOf<"steer"> {
  const text = ctx.string("text") ?? "";
  if (!text || text.length > MAX_STEER_LENGTH) refuse(gmText.steerLength(MAX_STEER_LENGTH));
  if (steersAt(ctx).length >= MAX_STEERS) refuse(gmText.tooManySteers(MAX_STEERS));
  return { type: "steer", key: newId(), user: ctx.person.id, text, turns };
}

async function steer(ctx: CommandContext): Promise<void> {
  const { table } = ctx;
  const { key, turns } = await table.commit({
    write(writer) {
      const body = newSteer(ctx, ctx.args.scene ? TURNS_IN_A_SCENE : undefined);
      writer.append([body]);
      return body;
    },
  });
  const told = table.hasHumanDm ? gmText.steerKept : turns ? gmText.steeredFor(turns) : gmText.steered;
  await ctx.say(told, [withdrawButton(key, ctx.t(gmText.withdrawButton))]);
}

/** A steer is named by its key, or by its number on the screen. */
async function withdraw(ctx: CommandContext, wanted: string): Promise<void> {
  await ctx.table.commit({
    write(writer) {
      const found = steersAt(ctx).find(({ body }, i) => [body.key, String(i + 1)].includes(wanted));
      const { key } = found?.body ?? refuse(gmText.noSuchSteer);
      writer.append([{ type: "steer", key, user: ctx.person.id, text: "" }]);
    },
  });
  await ctx.say(gmText.withdrawn);
}

export const withdrawControl: Control = { name: "withdraw", run: withdraw };

export const steerCommands: Command[] = [
  {
    name: "gm steer",
    description: gmText.steerCommand,
    options: [
      { name: "text", description: gmText.steerOption, required: true },
      { name: "scene", description: gmText.sceneOption(TURNS_IN_A_SCENE), type: "boolean" },
    ],
    anonymous: true,
    run: steer,
  },
  {
    name: "gm withdraw",
    description: gmText.withdrawCommand,
    options: [
      {
        name: "steer",
        description: gmText.withdrawOption,
        required: true,
        suggest: (ctx) =>
          steersAt(ctx).map(({ body }, i) => ({
            label: clip(`${i + 1}. ${oneLine(body.text)}`, 100),
            value: body.key,
          })),
      },
    ],
    anonymous: true,
    run: (ctx) => withdraw(ctx, ctx.string("steer") ?? ""),
  },
];
