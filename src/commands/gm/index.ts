import { callOnModel } from "../../table/messages/human-dm.js";
import { gmText } from "../../text/gm.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Command, Control, Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { actionCommands } from "./action-commands.js";
import { revealCommand } from "./by-hand.js";
import { screenCommand } from "./screen.js";
import { newSteer, steerCommands, withdrawControl } from "./steers.js";

async function narrate(ctx: CommandContext): Promise<void> {
  if (!ctx.table.env.model) refuse(tableText.noModelKey);
  ctx.assertMayCallModel();
  const steers = ctx.string("text") ? [newSteer(ctx, 1)] : [];
  await ctx.table.commit({ write: (writer) => writer.append([...steers, callOnModel("gm")]) });
}

const narrateCommand: Command = {
  name: "gm narrate",
  description: gmText.narrateCommand,
  options: [{ name: "text", description: gmText.narrateOption }],
  run: narrate,
};

const forGms = <Handler extends Command | Control>(handler: Handler): Handler => ({ ...handler, access: "gm" });

export const gmSeat: Feature = {
  commands: [...steerCommands, screenCommand, narrateCommand, revealCommand, ...actionCommands].map(forGms),
  controls: [withdrawControl].map(forGms),
};
