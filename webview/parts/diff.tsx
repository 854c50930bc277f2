import { diffLines, diffWordsWithSpace, type Change } from 'diff';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../src/util/text';

const CONTEXT_LINES = 2;
/** Past this many differences, marking single words helps nobody and takes long. */
const MOST_WORD_EDITS = 60;

export function Diff({ before, after }: { before: string; after: string }): VNode {
  const rows = useMemo(() => {
    const changes = diffLines(ended(before), ended(after));
    return changes.map((change, index) => {
      if (change.removed) return <Changed change={change} counterpart={changes[index + 1]} />;
      if (change.added) return <Changed change={change} counterpart={changes[index - 1]} />;
      return <Unchanged text={change.value} first={index === 0} last={index === changes.length - 1} />;
    });
  }, [before, after]);
  return <div class="diff">{rows}</div>;
}

const ended = (text: string): string => (text.trim() ? `${text.replaceAll('\r\n', '\n').trimEnd()}\n` : '');

function Changed({ change, counterpart }: { change: Change; counterpart?: Change }): VNode {
  const Row = change.added ? 'ins' : 'del';
  const replaces = counterpart && (counterpart.added || counterpart.removed);
  return (
    <Row>
      <span class="unseen">{change.added ? 'Added: ' : 'Removed: '}</span>
      {replaces ? marked(change.value, counterpart.value) : change.value}
    </Row>
  );
}

/** The text, with the words that the other one lacks marked. */
function marked(text: string, other: string): ComponentChildren {
  const words = diffWordsWithSpace(other, text, { maxEditLength: MOST_WORD_EDITS });
  return words?.map(({ value, added, removed }) => (added ? <mark>{value}</mark> : !removed && value)) ?? text;
}

function Unchanged({ text, first, last }: { text: string; first: boolean; last: boolean }): VNode {
  const lines = text.slice(0, -1).split('\n');
  const head = first ? 0 : CONTEXT_LINES;
  const tail = last ? 0 : CONTEXT_LINES;
  const hidden = lines.length - head - tail;
  if (hidden > 1) lines.splice(head, hidden, `⋯ ${counted(hidden, 'unchanged line')}`);
  return <div class="muted">{`${lines.join('\n')}\n`}</div>;
}
