import { fieldText, type MetadataField } from '../document/fields';
import { plain } from '../document/markup';
import { isOnlyH1, titleSection, type Outline } from '../document/outline';
import { nameOf, type Name } from './name';

const KIND = String.raw`(?:(?:architectur(?:e|al) |any )?(?:decision|design) record(?: \(ADR\))?|M?ADR|AD|decision|title)`;
const MARK = String.raw`\s*[-:.|)：–—]+\s*`;
const NUMBER = String.raw`\d{1,14}(?:[-_./]\d{1,4}(?![\p{L}\d]))*[a-z]?`;

/** What stands before the words of a title, as in "7. ", "ADR-007: " and "Shop - SHOP-ADR-7 - ". */
const LEADS = [
  String.raw`(?:[^:]{1,40} - )?\[?(?:\p{L}{1,12}-){0,2}${KIND}(?:-\p{L}{1,12})?[-_ #:]{0,3}(?:${NUMBER}|x+|n{3,})\]?(?:${MARK}|\s+|$)`,
  String.raw`\[?${KIND}(?:\]\s*|\s*[:：]\s*|\s+[-–—|]\s+|$)`,
  String.raw`\[?\p{L}{1,12}[- ]?0\d+\]?(?:${MARK}|\s+|$)`,
  String.raw`\[${NUMBER}\](?:${MARK}|\s*)`,
  String.raw`(?:#|(?:n[or]\.|nr|n[°º]|№) ?)?${NUMBER}(?:\s*[.:)：](?!\d)\s*|\s+[-–—|]\s+|$)`,
  String.raw`(?:0\d+|\d{4}-\d\d-\d\d|\d{8})[-_ ]+`,
].map((pattern) => new RegExp(`^${pattern}`, 'iu'));

const firstMatch = (patterns: readonly RegExp[], text: string): string | undefined =>
  patterns.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);

/** The label and number that a heading starts with. */
export function leadOf(heading: string, { prefix, id, number }: Name): string {
  const own = [`${prefix}${id}`, `${number}`].find((lead) => id && heading.startsWith(lead));
  const ownLead = own && /^(?:\s*[-:.–—]\s+|\s+)/.exec(heading.slice(own.length))?.[0].replace(/^/, own);
  const lead = firstMatch(LEADS, heading) ?? ownLead;
  // A label may follow the number, as in "7. Decision: ".
  return lead ? lead + (firstMatch(LEADS.slice(0, 2), heading.slice(lead.length)) ?? '') : '';
}

export function recordTitle(outline: Outline, fields: readonly MetadataField[]): string {
  const name = nameOf(outline.path);
  const section = titleSection(outline);
  const stated = fields.filter(({ topic }) => topic === 'title').map((field) => fieldText(outline, field));
  // Under a heading that is only a label, such as "ADR 7", the title is the next one.
  const [, next] = outline.sections;
  const subheading = section && next && !next.topic ? next.heading : '';
  const heading = section?.heading ?? unmarkedTitle(name, outline);
  const candidates =
    section && isOnlyH1(outline, section) ? [heading, ...stated, subheading] : [...stated, heading, subheading];
  const titles = candidates.map((text) => text.slice(leadOf(text, name).length).trim());
  return titles.find(Boolean) ?? (name.slug.replace(/[-_]+/g, ' ').trim() || name.prefix + name.id);
}

/** A first line that is in bold or starts with the record's number, though it is no heading. */
function unmarkedTitle(name: Name, { prose, sections }: Outline): string {
  const line = prose.slice(0, sections[0]?.start).find((text) => text.trim()) ?? '';
  const words = plain(line);
  return /\d/.test(leadOf(words, name)) || /^\*\*[^*:]+\*\*\s*$/.test(line) ? words : '';
}
