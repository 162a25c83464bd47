import { existsSync } from "node:fs";
import { type Campaign, CampaignFolder } from "../campaign/campaign.js";
import type { Skill } from "../campaign/skills/skill.js";
import type { Server } from "../hosting/server.js";
import type { CommandDefinition } from "./command.js";
import { isBuiltIn } from "./index.js";
import { describeSkill } from "./skills.js";

/** Discord allows a server this many commands. The rest are reached through /skill. */
const MAX_COMMANDS = 100;

function definitionsOf(skills: Skill[]): CommandDefinition[] {
  const offered = skills.filter((skill) => skill.userInvocable && !isBuiltIn(skill.name));
  return offered.slice(0, MAX_COMMANDS).map(describeSkill);
}

/** Returns what the host and the server give every campaign. It is the same object until any of that changes. */
export function sharedLayers(server: Server): Campaign {
  return new CampaignFolder(server.layers).withoutContent();
}

/** Records the skills that a campaign or its system adds in the server's index, without opening it. Says whether they changed. */
export function indexSkills(server: Server, channel: string): boolean {
  const folder = server.folders.of(channel);
  const files = new CampaignFolder({ ...server.layers, campaign: folder });
  // A later sweep comes back to a folder that is still being read.
  if (!files.folders.every((layer) => layer.ifRead())) return false;
  const { skills } = files.withoutContent();
  const shared = new Set(sharedLayers(server).skills.map(({ file, folder }) => folder + file));
  const added = skills.filter(({ file, folder }) => !shared.has(folder + file));
  const ofKind = (kind: string): Skill[] => added.filter(({ fileRoot }) => fileRoot.kind === kind);
  const own = definitionsOf([...ofKind("bundle"), ...ofKind("campaign")]);
  const commands = own.length ? JSON.stringify(own) : null;
  if ((server.store.indexed(channel)?.commands ?? null) === commands) return false;
  server.store.updateIndex(channel, "commands", commands);
  return true;
}

/** Lists the channels that have a folder, and those that had one with skills when they were last indexed. */
export function channelsToIndex(server: Server): Set<string> {
  const indexed = existsSync(server.folder) ? server.store.withCommands() : [];
  return new Set([...server.folders.channels(), ...indexed.map(({ channel }) => channel)]);
}

/**
 * Lists the skills of all of a server's campaigns. Where two share a name, the command takes the arguments of both. Not
 * all may fit, so the bundled names come first, and then the layers and campaigns alternate.
 */
export function serverCommands(server: Server): CommandDefinition[] {
  const { skills } = sharedLayers(server);
  const sources = [
    ...["bundle", "host", "server"].map((kind) =>
      definitionsOf(skills.filter(({ fileRoot }) => fileRoot.kind === kind)),
    ),
    ...server.store.withCommands().map(({ commands }): CommandDefinition[] => JSON.parse(commands)),
  ];
  const bundled = new Set(new CampaignFolder({}).current().skills.map(({ name }) => name));
  const merged = new Map<string, { definition: CommandDefinition; rank: number }>();
  for (const [position, definition] of sources.flatMap((definitions) => [...definitions.entries()])) {
    const known = merged.get(definition.name);
    const options = [...(definition.options ?? []), ...(known?.definition.options ?? [])];
    const unique = options
      .filter((option, i) => options.findIndex(({ name }) => name === option.name) === i)
      .map((option) => ({
        ...option,
        isSuggested: options.some(({ name, isSuggested }) => name === option.name && isSuggested) || undefined,
      }));
    const rank = bundled.has(definition.name) ? -1 : Math.min(position, known?.rank ?? position);
    // A campaign that replaces a bundled skill must not take its Chinese names from the whole server.
    const title = known?.definition.title ?? definition.title;
    merged.set(definition.name, { definition: { ...definition, title, options: unique }, rank });
  }
  const ranked = [...merged.values()].sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, MAX_COMMANDS).map(({ definition }) => definition);
}
