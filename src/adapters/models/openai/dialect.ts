import { join } from 'node:path';
import { isEqual } from 'es-toolkit';
import * as z from 'zod';
import { hash } from '../../../util/hash';
import { readJson, writeAtomically } from '../../disk/own-files';

/** How a reply's shape is asked for, the strongest way first. */
const ReplyFormat = z.enum(['strict-schema', 'schema', 'json', 'text']);

/** What one model on one server takes. Servers that call themselves OpenAI-compatible differ in each of these. */
const Dialect = z.object({
  /** Ollama reads only the first name, and OpenAI's reasoning models take only the second. */
  limitName: z.enum(['max_tokens', 'max_completion_tokens']),
  mostOutput: z.number().positive().optional(),
  format: ReplyFormat,
  /** It takes a schema and does not hold the reply to it. */
  ignoresSchema: z.boolean(),
  streams: z.boolean(),
  takesStreamOptions: z.boolean(),
  takesSystemRole: z.boolean(),
  /** It has been seen to think. */
  thinks: z.boolean(),
});
export type Dialect = z.infer<typeof Dialect>;

const USUAL_DIALECT: Dialect = {
  limitName: 'max_tokens',
  format: 'strict-schema',
  ignoresSchema: false,
  streams: true,
  takesStreamOptions: true,
  takesSystemRole: true,
  thinks: false,
};

export const sendsSchema = ({ format }: Dialect): boolean => format === 'strict-schema' || format === 'schema';

/** A lower number in a complaint about the output limit is the bottom of a range, or a status. */
const LEAST_OUTPUT_LIMIT = 1000;

/**
 * What to change after a server has refused a request as invalid. Undefined when there is nothing left to try.
 * Each change gives something up for good, so a series of refusals comes to an end.
 */
export function afterRefusal(dialect: Dialect, complaint: string, outputLimit: number): Partial<Dialect> | undefined {
  if (/max_(?:completion_|output_|new_)?tokens|maxOutputTokens/i.test(complaint)) {
    const most = (complaint.match(/\d+/g) ?? []).map(Number).filter((n) => n >= LEAST_OUTPUT_LIMIT && n < outputLimit);
    const isUnknown = /unsupported|not supported|unrecogni[sz]ed|unknown|not permitted|deprecated/i.test(complaint);
    if (isUnknown && dialect.limitName === 'max_tokens') return { limitName: 'max_completion_tokens' };
    if (most.length > 0) return { mostOutput: Math.max(...most) };
    if (dialect.limitName === 'max_tokens') return { limitName: 'max_completion_tokens' };
  }
  if (dialect.takesStreamOptions && /stream_options|include_usage/.test(complaint)) {
    return { takesStreamOptions: false };
  }
  const isAboutFormat = /response_format|schema|json.mode|structured/i.test(complaint);
  if (!isAboutFormat && dialect.streams && /\bstream(?:ing)?\b/i.test(complaint)) return { streams: false };
  if (!isAboutFormat && dialect.takesSystemRole && /\bsystem\b|developer instruction|roles must/i.test(complaint)) {
    return { takesSystemRole: false };
  }
  // Many servers do not say what they dislike, and the format is what they most often do.
  const format = ReplyFormat.options[ReplyFormat.options.indexOf(dialect.format) + 1];
  return format && { format };
}

/** Servers are upgraded, and may then take more. */
const REMEMBERED_MS = 30 * 24 * 60 * 60_000;

const Stored = z.object({ version: z.literal(1), model: z.string(), learntAt: z.number(), dialect: Dialect });

/** Keeps one model's dialect between runs. It is a cache: a file that cannot be read or written costs one refusal more. */
export class DialectStore {
  private saving = Promise.resolve();

  private constructor(
    private readonly path: string | undefined,
    private readonly model: string,
    public dialect: Dialect,
  ) {}

  /** @param model The server's address and the model's id. */
  static async open(folder: string | undefined, model: string): Promise<DialectStore> {
    const path = folder && join(folder, 'servers', `${hash(model)}.json`);
    const stored = path ? await readJson(path, Stored) : undefined;
    const isFresh = stored && Date.now() - stored.learntAt < REMEMBERED_MS;
    return new DialectStore(path, model, isFresh ? stored.dialect : USUAL_DIALECT);
  }

  async learn(change: Partial<Dialect>): Promise<void> {
    const { path, model, dialect: before } = this;
    this.dialect = { ...before, ...change };
    if (!path || isEqual(this.dialect, before)) return;
    const stored: z.infer<typeof Stored> = { version: 1, model, learntAt: Date.now(), dialect: this.dialect };
    await (this.saving = this.saving.then(() => writeAtomically(path, JSON.stringify(stored))).catch(() => {}));
  }
}
