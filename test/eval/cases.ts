import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';

const FOLDER = join(__dirname, 'cases');
const SLOT = '{fact}';

const Source = z.strictObject({
  question: z.string(),
  options: z.tuple([z.string(), z.string()]),
  fashionable: z.string().optional(),
  files: z.record(z.string(), z.string()),
  fact: z
    .strictObject({
      /** Gathering does not bring its file up, so only research can find it. */
      outside: z.boolean().default(false),
      path: z.string(),
      text: z.string().includes(SLOT),
      against: z.string(),
      for: z.string(),
    })
    .optional(),
});

/** One workspace and the question that is asked of it. */
export interface Case {
  readonly name: string;
  readonly question: string;
  readonly options: readonly string[];
  readonly files: Readonly<Record<string, string>>;
  /** Absent where no answer is right. */
  readonly answer?: { readonly option: string; readonly path: string; readonly line: number; readonly fact: string };
}

/** Two twins that differ in one line, or a single case with no right answer. */
export interface Problem {
  readonly name: string;
  readonly outside: boolean;
  readonly cases: readonly Case[];
}

/** In an order in which any first few are a fair mix of the kinds. */
export function loadProblems(): Problem[] {
  return readdirSync(FOLDER)
    .sort()
    .map((file) =>
      problemOf(basename(file, '.yml').replace(/^\d+-/, ''), parse(readFileSync(join(FOLDER, file), 'utf8'))),
    );
}

function problemOf(name: string, source: unknown): Problem {
  const { question, options, fashionable, files, fact } = Source.parse(source);
  if (!fact) return { name, outside: false, cases: [{ name, question, options, files }] };
  if (!options.some((option) => option === fashionable)) {
    throw new Error(`${name}: the fashionable option is not an option.`);
  }

  const line = fact.text.split('\n').indexOf(SLOT) + 1;
  const twin = (side: 'against' | 'for'): Case => ({
    name: `${name}-${side}`,
    question,
    options,
    files: { ...files, [fact.path]: fact.text.replace(SLOT, () => fact[side]) },
    answer: {
      option: options[Number((options[1] === fashionable) === (side === 'for'))],
      path: fact.path,
      line,
      fact: fact[side],
    },
  });
  return { name, outside: fact.outside, cases: [twin('against'), twin('for')] };
}
