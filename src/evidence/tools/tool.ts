import * as z from 'zod';
import type { Tool } from '../../domain/model-call';
import type { Excerpt, Lookup } from '../../domain/sources/context';
import type { RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { passagesText } from '../../engine/steps/prefix';
import type { Gate, Refused } from '../../privacy/gate';
import { sections } from '../../util/markdown';
import { oneLine } from '../../util/text';

/** For one lookup. The folder may only suggest paths and commits: every name and all text must pass the gate. */
export interface LookupScope {
  readonly folder: Folder;
  readonly gate: Gate;
  readonly places?: RecordPlaces;
  /** The ADR draft under deliberation, whose decision no role may see. */
  readonly draft?: string;
}

export interface ResearchTool {
  readonly definition: Tool;
  run(scope: LookupScope, input: unknown): Promise<Lookup>;
}

/** No result is much longer than this. */
export const RESULT_CHARACTERS = 7000;

export const Path = z.string().max(400);
export const Line = z.int().min(1).max(1_000_000);

export function tool<Input>(
  name: string,
  description: string,
  Input: z.ZodType<Input>,
  serve: (scope: LookupScope, input: Input) => Promise<Lookup>,
): ResearchTool {
  const { $schema: _, ...schema } = z.toJSONSchema(Input);
  return {
    definition: { name, description, schema },
    async run(scope, input) {
      // Models often write null or a blank for what they mean to leave out, and under an enforced schema they must.
      const given = Object.entries(input ?? {}).filter(([, value]) => value !== null && value !== '');
      const parsed = Input.safeParse(Object.fromEntries(given));
      return parsed.success
        ? serve(scope, parsed.data)
        : failure(`Called ${name} wrongly`, z.prettifyError(parsed.error));
    },
  };
}

/** A model's input, masked and on one line, so that a result can repeat it. */
export const echo = ({ gate }: LookupScope, text: string): string => oneLine(gate.mask(text));

export function success(summary: string, excerpts: readonly Excerpt[], notes: readonly (string | false)[]): Lookup {
  return { summary, text: sections(passagesText(excerpts), ...notes), isError: false, excerpts: [...excerpts] };
}

export function failure(summary: string, text: string): Lookup {
  return { summary, text, isError: true, excerpts: [] };
}

/** A private file gets the same answer as a missing one, so that a role cannot learn even its name. */
export function unreadable(label: string, { problem, refused }: Refused): Lookup {
  const why = problem === 'too-large' || problem === 'binary' ? refused : 'not available';
  return failure(`Could not read ${label}`, `${label} is ${why}. List or search to find what can be read.`);
}
