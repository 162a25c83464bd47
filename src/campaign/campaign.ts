import { packagePath } from "../base/package-path.js";
import type { GameSystem } from "../game/system.js";
import { localeOf } from "../text/language.js";
import { type Content, contentFolder } from "./content.js";
import type { Document } from "./documents.js";
import { shownName } from "./file-root.js";
import type { Layers } from "./files.js";
import { languageOf } from "./language.js";
import { type Layer, LayerFolder } from "./layer.js";
import { addProblem, type Problem } from "./problem.js";
import { mergeSettings, type Settings, type SettingsSource } from "./settings.js";
import { listingOf } from "./skills/listing.js";
import type { Skill } from "./skills/skill.js";

/** A campaign is a snapshot of its folders. It never changes, so a running turn keeps the one it started with. */
export interface Campaign {
  layers: Layers;
  settings: Settings;
  /** The DM reads the documents in this order. */
  documents: Document[];
  /** The innermost layer's skills come first. */
  skills: Skill[];
  /** The DM is given this list of the skills, which is limited in size. */
  listing: string;
  problems: Problem[];
}

/** A merged campaign is cached for as long as its innermost layer is. */
const mergeCache = new WeakMap<Layer, { parts: Layer[]; campaign: Campaign }>();

const bundled = (path: string): Layer => LayerFolder.of({ kind: "bundle", root: packagePath(path) }).current();
const skillsOf = ({ rules }: Settings): Layer =>
  bundled(`src/systems/${rules.system.folder ?? rules.system.name}/skills`);

function mergeLayers(layers: Layers, parts: Layer[]): Campaign {
  const problems = parts.flatMap(({ scan }) => scan.problems);
  const sources = parts.flatMap(({ scan, headers }) =>
    headers.map(
      ({ path, header }): SettingsSource => ({
        header,
        report: (severity, fault) => problems.push({ file: shownName(scan.fileRoot, path), severity, ...fault }),
      }),
    ),
  );
  const given = mergeSettings(sources);
  // A host's instructions for every table say nothing of a campaign that has its own.
  const writing = parts.findLast(({ documents }) => documents.length)?.documents ?? [];
  const language = languageOf(given.language, writing);
  const settings = { ...given, language, rules: { ...given.rules, locale: language ? localeOf(language) : undefined } };
  problems.push(...skillsOf(settings).scan.problems);
  const nearest = new Map<string, Skill>();
  const innermostFirst = parts.toSpliced(1, 0, skillsOf(settings)).toReversed();
  for (const skill of innermostFirst.flatMap((part) => part.skills))
    if (!nearest.has(skill.name)) nearest.set(skill.name, skill);
  const skills = [...nearest.values()];
  for (const { lineProblems } of skills)
    for (const problem of lineProblems.get(settings.rules.system.name) ?? []) addProblem(problems, problem);
  const documents = parts.flatMap((part) => part.documents);
  return { layers, settings, documents, skills, listing: listingOf(skills), problems };
}

const contentCache = new WeakMap<Campaign, { parts: Content[]; campaign: Campaign }>();

function withContent(plain: Campaign, parts: Content[]): Campaign {
  const { settings } = plain;
  const { rulebook } = settings.rules.system;
  if (!rulebook) return plain;
  const known = contentCache.get(plain);
  if (known?.parts.length === parts.length && known.parts.every((part, i) => part === parts[i])) return known.campaign;
  const content = rulebook.merge(parts.map(({ entries }) => entries).toReversed());
  const campaign = {
    ...plain,
    settings: {
      ...settings,
      rules: { ...settings.rules, content },
    },
    problems: [...plain.problems, ...parts.flatMap(({ problems }) => problems)],
  };
  contentCache.set(plain, { parts, campaign });
  return campaign;
}

/** Follows a campaign's files as they change. */
export class CampaignFolder {
  readonly folders: LayerFolder[];
  #content: { system: GameSystem; folders: LayerFolder<Content>[]; parts?: Content[] } | undefined;

  constructor(readonly layers: Layers) {
    this.folders = (["host", "server", "campaign"] as const).flatMap((kind) => {
      const root = layers[kind];
      return root ? [LayerFolder.of({ kind, root })] : [];
    });
  }

  /** Returns the same object for as long as nothing changes. Edits younger than `maxAgeMs` may be missed. */
  current(maxAgeMs?: number): Campaign {
    const plain = this.withoutContent(maxAgeMs);
    const content = this.#contentOf(plain);
    // While a change moves files, the entries stay as they were, like the rest of the folder.
    if (!content.parts || !this.folders.some(({ isBusy }) => isBusy))
      content.parts = content.folders.flatMap((folder) => folder.ifRead(maxAgeMs) ?? []);
    return withContent(plain, content.parts);
  }

  /** Lists what must be read for the rulebook's entries, which is nothing if the system has no rulebook. */
  contentFolders(): LayerFolder<Content>[] {
    return this.#contentOf(this.withoutContent()).folders;
  }

  #contentOf({ settings }: Campaign): { folders: LayerFolder<Content>[]; parts?: Content[] } {
    const { system } = settings.rules;
    if (this.#content?.system !== system)
      this.#content = {
        system,
        folders: this.folders.flatMap(({ fileRoot }) => contentFolder(fileRoot, system) ?? []),
      };
    return this.#content;
  }

  /** Works like `current`, but spares the search of every file for a rulebook's entries. */
  withoutContent(maxAgeMs?: number): Campaign {
    const bundle = bundled("skills");
    const parts = [bundle, ...this.folders.map((folder) => folder.current(maxAgeMs))];
    const innermost = parts.at(-1) ?? bundle;
    const known = mergeCache.get(innermost);
    if (known?.parts.every((part, i) => part === parts[i])) return known.campaign;
    const campaign = mergeLayers(this.layers, parts);
    mergeCache.set(innermost, { parts, campaign });
    return campaign;
  }
}

/** Reads the folders as they are right now, however long it takes. The running bot uses `loadInSlices`. */
export function loadCampaign(layers: Layers): Campaign {
  const campaign = new CampaignFolder(layers);
  for (const folder of campaign.folders) folder.fresh();
  for (const folder of campaign.contentFolders()) folder.fresh();
  return campaign.current();
}

export async function loadInSlices(layers: Layers): Promise<Campaign> {
  const campaign = new CampaignFolder(layers);
  for (const folder of campaign.folders) await folder.refresh();
  for (const folder of campaign.contentFolders()) await folder.refresh();
  return campaign.current();
}
