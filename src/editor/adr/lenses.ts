import * as vscode from 'vscode';
import { outlineOf } from '../../adr/document/outline';
import { isWatched } from '../../adr/evidence/comment';
import { isDraft } from '../../adr/reading/draft';
import { kindOf } from '../../adr/reading/recognise';
import { recordOf } from '../../adr/reading/record';
import { FILE_BYTES } from '../../domain/settings';
import { placeOf } from '../places';
import type { Watches } from './watches';

/** Reads this document and no other. What became of its evidence is whatever the background check last found. */
export async function lensesOf(
  document: vscode.TextDocument,
  watches: () => Promise<Watches>,
): Promise<vscode.CodeLens[]> {
  const { uri } = document;
  const path = placeOf(uri)?.path;
  const text = document.getText();
  if (path === undefined || text.length > FILE_BYTES) return [];
  const outline = outlineOf(path, text);
  const record = recordOf(path, outline);
  if (kindOf(record, outline) !== 'record') return [];

  const { range } = document.lineAt(record.titleLine);
  const lens = (title: string, command: string, tooltip: string): vscode.CodeLens =>
    new vscode.CodeLens(range, { title, command: `deliberate.${command}`, tooltip, arguments: [uri] });

  if (isDraft(record, outline)) {
    const deliberate = lens('Deliberate on this draft', 'onDraft', "Start from this draft's question and options");
    const accept = lens('Accept ADR', 'acceptAdr', 'Set the status, and mark any record that this one supersedes');
    return record.decision ? [deliberate, accept] : [deliberate];
  }
  const changed = isWatched(record) ? (await watches()).changedIn(uri) : 0;
  if (changed === 0) return [];
  return [
    lens(
      `Revisit: ${changed === 1 ? 'cited code has' : `${changed} cited places have`} changed`,
      'revisitAdr',
      'Deliberate on what changed',
    ),
    lens('Still holds', 'stillHolds', 'Keep the decision, and renew its evidence from the code as it is now'),
  ];
}
