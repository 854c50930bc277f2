import { tidyPath } from '../../util/paths';
import { DEFAULT_SETTINGS, type Settings } from '../settings';

export type RecordPlaces = Pick<Settings, 'debateFolder' | 'challengePath'>;

const patterns = new WeakMap<RecordPlaces, RegExp>();

/** A debate's or a challenge's record. It repeats the code and models' opinions of it, so it is no evidence. */
export function isGeneratedRecord(path: string, places: RecordPlaces = DEFAULT_SETTINGS): boolean {
  const pattern = patterns.get(places) ?? patternOf(places);
  patterns.set(places, pattern);
  return pattern.test(path);
}

function patternOf(places: RecordPlaces): RegExp {
  const templates = [places, DEFAULT_SETTINGS]
    .flatMap(({ debateFolder, challengePath }) => [`${debateFolder || '.'}/debate-{topic}.md`, challengePath])
    .map((template) =>
      tidyPath(template)
        .replace(/[.*+?^$()[\]|]/g, '\\$&')
        .replaceAll('{date}', '[\\d-]+')
        .replace(/\{\w*\}|[{}]/g, '[^/]+'),
    );
  return new RegExp(`^(?:${templates.join('|')})$`, 'i');
}

/** The extensions of the formats that an ADR may be written in. */
export const MARKUP_EXTENSIONS = ['md', 'markdown', 'mdx', 'adoc', 'asciidoc', 'rst'];
// For use in patterns that ignore letter case.
export const MARKUP_EXTENSION = String.raw`\.(?:${MARKUP_EXTENSIONS.join('|')})`;
export const PROSE_EXTENSION = String.raw`(?:${MARKUP_EXTENSION}|\.txt)`;

/** A quick test that nearly every text fails. Only one that passes can cite an ADR. */
export const MAY_CITE = new RegExp(String.raw`adr|\d[\w.-]{0,200}(?:/\w{1,10})?${MARKUP_EXTENSION}`, 'i');

const PROSE = new RegExp(`${PROSE_EXTENSION}$|(?:^|/)readme$`, 'i');

export const isProse = (path: string): boolean => PROSE.test(path);

const MACHINE_MADE =
  /(?:\.lock|\.lockb|-lock\.(?:json|yaml)|(?:^|\/)go\.sum|\.min\.(?:js|css)|\.map|\.svg|\.snap)$|(?:^|\/)(?:vendor|third_party)\//i;

/** Lock files, bundles and vendored code match nearly any word and say nothing of the project's own choices. */
export function isMachineMade(path: string): boolean {
  return MACHINE_MADE.test(path);
}

const TEST =
  /(?:^|\/)(?:tests?|__tests__|e2e|fixtures?|testdata)\/|(?:[._]test|\.spec)\.(?!md$)[^/]+$|(?:^|\/)test_[^/]+$/i;

/** Tests and their samples repeat the words of the code that they cover, and seldom say how it works. */
export function isTestMaterial(path: string): boolean {
  return TEST.test(path);
}
