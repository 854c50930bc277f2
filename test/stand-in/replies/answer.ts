import { replyTo } from './reply';
import { sceneOf } from './scene';
import { narrowed, type Schema } from './schema';

export class ToolCall {
  constructor(
    readonly name: string,
    readonly input: unknown,
    /** Further lookups of the same turn, on the Messages route. */
    readonly alongside: readonly ToolCall[] = [],
  ) {}
}

interface Tool {
  readonly name: string;
  readonly schema: Schema;
}

/** A request, whichever route it came by. */
export interface Question {
  /** The tool that the prompt says to finish with, and this step's schema for it. */
  readonly tool: string;
  readonly schema: Schema;
  /** The rules and the context. */
  readonly system: string;
  /** The step's first message. */
  readonly prompt: string;
  /** What the step's earlier calls were answered with. */
  readonly results: readonly string[];
  /** Whether this is a later turn of its step. */
  readonly followUp: boolean;
  readonly researchTools: readonly Tool[];
  readonly otherReplyTools: readonly string[];
}

/** Reads a request that offers its tools as tools. */
export function questionOf({
  tools,
  ...asked
}: Pick<Question, 'system' | 'prompt' | 'results' | 'followUp'> & { tools: Tool[] }): Question {
  const replyTools = tools.filter(({ name }) => name.startsWith('submit_'));
  const named = [...asked.prompt.matchAll(/Finish by calling `(\w+)`/g)].at(-1)?.[1];
  const reply = replyTools.find(({ name }) => name === named) ?? replyTools[0];
  return {
    ...asked,
    tool: reply?.name ?? '',
    schema: narrowed(reply?.schema ?? {}, asked.prompt),
    researchTools: tools.filter((tool) => !replyTools.includes(tool)),
    otherReplyTools: replyTools.filter((tool) => tool !== reply).map(({ name }) => name),
  };
}

/** The same question always gets the same answer. */
export function answer(question: Question, { research }: { research: boolean }): ToolCall {
  return (research ? lookup(question) : undefined) ?? new ToolCall(question.tool, replyTo(question));
}

/** Every other speaker that is invited to research does so once, before its opening. The investigation also reads. */
function lookup(question: Question): ToolCall | undefined {
  const { researchTools, followUp, prompt } = question;
  const search = researchTools.find(({ name }) => name.includes('search'));
  if (!search || followUp || !/up to \d+ lookups/.test(prompt) || /^\[\w+, (un)?sourced/m.test(prompt)) {
    return undefined;
  }
  const { voice, evidence } = sceneOf(question);
  const term = evidence.map(({ text }) => /[A-Za-z_]{8,}/.exec(text)?.[0]).find(Boolean) ?? 'decision';
  const paths = question.tool === 'submit_framing' ? [...new Set(evidence.map(({ path }) => path))] : [];
  const reads = paths.slice(0, 2).map((path) => new ToolCall('read_file', { path }));
  return voice % 2 ? undefined : new ToolCall(search.name, { [search.schema.required?.[0] ?? 'text']: term }, reads);
}
