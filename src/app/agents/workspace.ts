import type { Settings } from '../../domain/settings';
import type { Folder } from '../../engine/ports/folder';
import type { HistoryStore } from '../../engine/ports/journal';
import type { FolderAt } from '../history/stored';

/** All that a coding agent's call can reach. There is no model in it, so nothing can be spent. */
export interface AgentWorkspace {
  readonly folders: readonly [Folder, ...Folder[]];
  readonly history: HistoryStore;
  /** Where a path lies that an agent gave, absolute or relative. Undefined if it is outside every folder. */
  locate(path: string): Promise<{ readonly folder: Folder; readonly path: string } | undefined>;
  readonly folderAt: FolderAt;
  settings(folder: Folder): Settings;
}
