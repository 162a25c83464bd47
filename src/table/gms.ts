import type { OpenCampaign } from "./open-campaign.js";

export interface Standing {
  id: string;
  /** A manager has Manage Server, which makes them a GM of every campaign there. */
  manager: boolean;
  /** Each role is listed by both its id and its name. */
  roles: string[];
}

/** Says whether the campaign itself names someone a GM, by their seat or by a role. */
function isNamedGm({ seats, campaign }: OpenCampaign, { id, roles }: Standing): boolean {
  const gmRole = campaign.settings.gmRole?.toLowerCase();
  return seats.get(id)?.gm === true || roles.some((role) => role.toLowerCase() === gmRole);
}

export function isGmAt(table: OpenCampaign | undefined, person: Standing): boolean {
  return person.manager || (table !== undefined && isNamedGm(table, person));
}

/** Says whether someone's messages are narration. Where a table names its GMs, a manager who has a character only plays. */
export function isHumanDm(table: OpenCampaign, person: Standing): boolean {
  if (!table.hasHumanDm) return false;
  const { seats, campaign } = table;
  const namesGms = campaign.settings.gmRole !== undefined || seats.all().some(({ gm }) => gm);
  return isNamedGm(table, person) || (person.manager && !(namesGms && seats.player(person.id)));
}
