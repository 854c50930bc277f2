import { withoutDecision } from '../adr/reading/draft';
import type { RecordPlaces } from '../domain/sources/file-kinds';
import type { Folder } from '../engine/ports/folder';
import type { Workspace } from '../engine/ports/workspace';
import { Gate, type GateOptions } from '../privacy/gate';
import { research, RESEARCH_TOOLS } from './tools';

export interface WorkspaceOptions extends Omit<GateOptions, 'partial'> {
  /** A file whose Decision section no role may see. */
  readonly draft?: string;
  /** Where debates and challenges write their records, which a search passes over. */
  readonly places?: RecordPlaces;
}

export function gateFor(folder: Folder, { draft, ...options }: WorkspaceOptions = {}): Gate {
  return new Gate(folder, { ...options, partial: draft ? { path: draft, visible: withoutDecision } : undefined });
}

/** The folder as roles may see it. Each call has a gate of its own, so a rule added in mid-run holds at once. */
export function gatedWorkspace(folder: Folder, options: WorkspaceOptions = {}): Workspace {
  return {
    name: folder.name,
    mask: async (text) => gateFor(folder, options).mask(text),
    async read(path) {
      const file = await gateFor(folder, options).read(path);
      return 'text' in file ? { text: file.text } : { refused: file.refused };
    },
    researchTools: RESEARCH_TOOLS,
    research: (tool, input) =>
      research({ folder, gate: gateFor(folder, options), places: options.places, draft: options.draft }, tool, input),
  };
}
