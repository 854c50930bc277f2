import { conflictIn } from '../../domain/jobs/review';
import type { State } from '../../domain/journal/state';
import { parseDiffText } from '../../domain/sources/change';
import { oneLine } from '../../util/text';
import type { StartRequest } from '../deliberate/preparation';

/** A deliberation between the recorded decision and the change that goes against it. */
export function supersedingStart(state: State, id: string): StartRequest {
  const conflict = conflictIn(state, id);
  const { title, rule, path, alternative } = conflict;
  const diffs = state.context.items.filter((item) => item.kind === 'diff' && item.included && item.path === path);
  const isDeleted = diffs.every(({ text }) => parseDiffText(text).every(({ sign }) => sign === '-'));
  const [, label = title, decision = title] = /^(.*?): (.*)$/s.exec(title) ?? [];
  return {
    ask: {
      question: oneLine(`Should ${label} (${decision}) be superseded, to allow the change to ${path}?`),
      options: [decision, alternative || `Allow the change to ${path}`].map(oneLine),
      revisits: rule.path,
    },
    wanted: {
      files: [{ path: rule.path }, ...(isDeleted ? [] : [{ path }])],
      pasted: [
        `This change is only proposed, though the files already have it. A review found: ${conflict.message}\n\nThe change to ${path}, with + before added lines and - before removed ones:\n\n${diffs.map(({ text }) => text).join('\n…\n')}`,
      ],
    },
    origin: `From a conflict with ${label}`,
  };
}
