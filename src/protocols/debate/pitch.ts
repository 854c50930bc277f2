import * as z from 'zod';
import type { Excerpt } from '../../domain/sources/context';
import type { Workspace } from '../../engine/ports/workspace';
import { parseJson } from '../../util/json';
import { oneLine } from '../../util/text';

const LONGEST = 200;
const COPIED_WORDS = 6;

const Manifest = z.object({ name: z.string().optional(), description: z.string().optional() });

const SOURCES: readonly (readonly [file: string, read: (text: string) => string | undefined])[] = [
  ['pilot.md', firstPlainLine],
  ['package.json', fromPackage],
  ['pyproject.toml', (text) => nameAndDescription(tomlValue(text, 'name'), tomlValue(text, 'description'))],
  ['claude.md', title],
  ['readme.md', title],
];

/** The one line about the project that the lone wolf is given. `paths` are the folder's files. */
export async function pitchOf(workspace: Workspace, paths: readonly string[]): Promise<string> {
  const atRoot = paths.filter((path) => !path.includes('/'));
  for (const [name, read] of SOURCES) {
    const path = atRoot.find((candidate) => candidate.toLowerCase() === name);
    const file = path === undefined ? undefined : await workspace.read(path);
    const pitch = file && 'text' in file ? oneLine(read(file.text) ?? '') : '';
    if (pitch) return pitch.slice(0, LONGEST).toWellFormed();
  }
  return workspace.name;
}

/** Whether framing has put a file's path or words into what the wolf will read. It is told not to, and may anyway. */
export function givesAway(text: string, read: readonly Excerpt[]): boolean {
  const splitWords = (passage: string): string[] => passage.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = splitWords(text);
  const runs = words.slice(COPIED_WORDS - 1).map((_, start) => words.slice(start, start + COPIED_WORDS).join(' '));
  return read.some((item) => {
    const source = splitWords(item.text).join(' ');
    return text.includes(item.path) || runs.some((run) => source.includes(run));
  });
}

const body = (text: string): string =>
  text.replace(/^\s*---\n.*?\n---\n/s, '').replace(/<!--.*?(-->|$)|^```.*?(^```|$(?!\n))/gms, '');

function firstPlainLine(text: string): string | undefined {
  const lines = body(text)
    .split('\n')
    .map((line) => line.trim());
  return lines.find((line, index) => /^[\p{L}\p{N}"']/u.test(line) && !/^(=+|-+)$/.test(lines[index + 1] ?? ''));
}

function title(text: string): string | undefined {
  const [, hashed, underlined] = /^# +(.+)|^(.+)\n=+ *$/m.exec(body(text)) ?? [];
  return hashed ?? underlined;
}

function fromPackage(text: string): string {
  const { name, description } = Manifest.safeParse(parseJson(text)).data ?? {};
  return nameAndDescription(name, description);
}

function tomlValue(text: string, key: string): string | undefined {
  const project = /^\[(?:project|tool\.poetry)\][^]*?(?=^\[|$(?![^]))/m.exec(text)?.[0] ?? '';
  return new RegExp(`^${key} *= *(["'])(.*)\\1`, 'm').exec(project)?.[2];
}

const nameAndDescription = (name?: string, description?: string): string =>
  [name, description].filter(Boolean).join(': ');
