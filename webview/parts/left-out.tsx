import type { VNode } from 'preact';
import { counted } from '../../src/util/text';
import { Fold } from './layout';

interface LeftOutProps {
  readonly title: string;
  readonly files: readonly { readonly path: string; readonly reason: string }[];
  /** With more files than this, the list starts folded. */
  readonly openUpTo: number;
}

/** The files that no model is given, each with the reason. */
export function LeftOut({ title, files, openUpTo }: LeftOutProps): VNode | null {
  if (files.length === 0) return null;
  return (
    <Fold title={title} detail={counted(files.length, 'file')} startsOpen={files.length <= openUpTo}>
      <ul class="left-out">
        {files.map(({ path, reason }) => (
          <li>
            {path} <span class="muted">{reason}</span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
