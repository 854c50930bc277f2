import * as z from 'zod';
import { InputError } from '../../domain/fault';
import { checkDecisions, decisionsFor, readDecision } from './decisions';
import { readDeliberation } from './deliberations';
import { putQuestion } from './questions';
import type { AgentWorkspace } from './workspace';

/** One thing that a coding agent can do. Every agent pays for each definition in each request, so they are few and short. */
interface AgentTool {
  readonly description: string;
  readonly input: z.ZodObject;
  readonly readOnly: boolean;
  /** Checks the input too. Throws an `InputError` that is meant for the agent. */
  run(workspace: AgentWorkspace, input: unknown): Promise<string>;
}

function agentTool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (workspace: AgentWorkspace, input: z.infer<z.ZodObject<Shape>>) => Promise<string>,
  { readOnly = true } = {},
): AgentTool {
  const input = z.strictObject(shape);
  return {
    description,
    input,
    readOnly,
    async run(workspace, given) {
      const parsed = input.safeParse(given ?? {});
      if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
      return run(workspace, parsed.data as z.infer<z.ZodObject<Shape>>);
    },
  };
}

const Text = z.string().trim().min(1).max(2000);
const Files = z.array(Text).max(50).optional();

export const AGENT_TOOLS = {
  find_decisions: agentTool(
    "Finds the team's architecture decision records (ADRs) that bear on files, a topic or the present change, the most relevant first. Call it before you change a design or add a dependency, and before you finish. With no input it takes the uncommitted changes.",
    {
      files: Files.describe('Paths in the workspace. They need not exist yet.'),
      topic: Text.optional().describe('A few words, such as "job queue retries".'),
      change: z.boolean().optional().describe('Take the uncommitted changes too.'),
      base: Text.optional().describe('Take all that changed since the merge base with this Git revision.'),
      proposed: z.boolean().optional().describe('Also give records that are only proposed. They do not bind.'),
    },
    decisionsFor,
  ),

  read_decision: agentTool(
    'Gives one architecture decision record whole, and says whether it binds.',
    { path: Text.describe("The record's path, as a search gave it.") },
    (workspace, { path }) => readDecision(workspace, path),
  ),

  check_decisions: agentTool(
    'Checks that the code which accepted decisions rest on has not changed, and that no code cites a missing or superseded one. Call it after editing. If a premise has changed, tell the user, and do not edit the record.',
    {},
    checkDecisions,
  ),

  ask_user_to_decide: agentTool(
    "Puts a decision that is hard to reverse to the user, such as one that would go against a record. It waits in Deliberate's history until the user starts it. Nothing is sent or spent. Gives an id to read the outcome by.",
    {
      question: z.string().trim().min(1).describe('What must be decided, and why now.'),
      options: z.array(Text).max(50).optional().describe('The choices that you see, each in a few words.'),
      files: Files.describe('The files in the workspace that matter most.'),
    },
    async (workspace, question) => {
      const id = await putQuestion(workspace, question);
      return `The question is waiting as ${id}. Nothing was sent or spent. Tell the user to open it in Deliberate's history in the editor, or to run "deliberate resume ${id}". Do not decide for them. When they say that they are done, read the deliberation by this id.`;
    },
    { readOnly: false },
  ),

  read_deliberation: agentTool(
    "Gives the state, the verdict, the user's decision and the proposed steps of a deliberation that an agent asked for or that the user has shared. With no id it lists those.",
    { id: Text.optional() },
    (workspace, { id }) => readDeliberation(workspace, id),
  ),
} satisfies Record<string, AgentTool>;
