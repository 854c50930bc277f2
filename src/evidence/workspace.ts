import type { ContextItem } from '../domain/context';
import type { RecordPlaces } from '../domain/file-kinds';
import type { Folder } from '../engine/ports/folder';
import type { Workspace } from '../engine/ports/workspace';
import { FileGate, IGNORED, type Passed, type Refused } from '../privacy/file-gate';
import { maskSecrets } from '../privacy/masking/secrets';
import { tidyPath } from '../util/paths';
import { research, RESEARCH_TOOLS, type ResearchScope } from './research';

export interface GateOptions {
  /** A file whose Decision section no role may see. */
  readonly draft?: string;
  /** The context as the user left it. A file that they unticked stays closed, and an ignored one they ticked is open. */
  readonly items?: readonly Pick<ContextItem, 'path' | 'included'>[];
  /** Where debates and challenges write their records, which a search passes over. */
  readonly places?: RecordPlaces;
}

const UNTICKED = 'unticked in the context';

/** The folder as roles may see it. */
export function gate(folder: Folder, { draft, items = [], places }: GateOptions = {}): Workspace {
  const ticked = new Set(items.filter(({ included }) => included).map(({ path }) => path));
  const unticked = items.map(({ path }) => path).filter((path) => !ticked.has(path));

  /** The unticked paths and those that they are links to, in lower case. */
  async function closedPaths(): Promise<Set<string>> {
    const targets = await Promise.all(unticked.map((path) => folder.resolve(path)));
    const closed = [...unticked, ...targets].filter((path) => path !== undefined).filter((path) => !ticked.has(path));
    return new Set(closed.map((path) => path.toLowerCase()));
  }

  const scope = (): ResearchScope => {
    const fileGate = new FileGate(folder, draft);
    let closed: Promise<Set<string>> | undefined;
    const isUnticked = async (path = ''): Promise<boolean> =>
      (await (closed ??= closedPaths())).has(path.toLowerCase());
    return {
      folder,
      places,
      admits: async (path) => !(await isUnticked(path)) && (await fileGate.denial(path)) === undefined,
      async open(given): Promise<Passed | Refused> {
        const path = tidyPath(given);
        if ((await isUnticked(path)) || (await isUnticked(await folder.resolve(path)))) return { refused: UNTICKED };
        const file = await fileGate.open(path);
        return file.ignored && !ticked.has(path) ? { refused: IGNORED } : file;
      },
    };
  };

  return {
    name: folder.name,
    mask: async (text) => maskSecrets(text),
    async read(path) {
      const file = await scope().open(path);
      return 'text' in file ? { text: file.text } : { refused: file.refused };
    },
    researchTools: RESEARCH_TOOLS,
    research: (tool, input) => research(scope(), tool, input),
  };
}
