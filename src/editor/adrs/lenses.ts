import * as vscode from 'vscode';
import { readAdr } from '../../app/adrs/list';
import { quoted } from '../../app/check/report';
import { withoutIcons } from '../notifications';
import { adrFileOf } from './locate';
import type { Watches } from './watches';

/** Reads this document and no other. What became of its evidence is whatever the background check last found. */
export async function lensesOf(
  document: vscode.TextDocument,
  watches: () => Promise<Watches>,
): Promise<vscode.CodeLens[]> {
  const { uri } = document;
  const file = await adrFileOf(uri);
  const record = file && readAdr(file.path, document.getText());
  if (!file || !record) return [];

  const { range } = document.lineAt(record.titleLine);
  const lens = (title: string, command: string, tooltip: string): vscode.CodeLens =>
    new vscode.CodeLens(range, { title, command: `deliberate.${command}`, tooltip, arguments: [uri] });

  if (record.isDraft) {
    const deliberate = lens('Deliberate on this draft', 'onDraft', "Start from this draft's question and options");
    const accept = lens('Accept ADR', 'acceptAdr', 'Set the status, and mark any record that this one supersedes');
    return record.decision ? [deliberate, accept] : [deliberate];
  }
  const changed = record.evidence ? (await watches()).toReviewIn(file) : [];
  if (changed.length === 0) return [];
  const taken = changed.flatMap(({ became }) => (became ? withoutIcons(quoted(became, 60)) : []));
  const isSure = taken.length === changed.length;
  return [
    lens(
      `Revisit: ${changed.length === 1 ? 'cited code has' : `${changed.length} cited places have`} changed`,
      'revisitAdr',
      'Deliberate on what changed',
    ),
    lens(
      `Still holds${taken.length > 0 ? ` with ${taken.join(', ')}` : ''}${isSure ? '' : '…'}`,
      'stillHolds',
      `Keep the decision, and watch the code as it is now${isSure ? '' : '. You choose the line.'}`,
    ),
    lens('Problem solved', 'problemSolved', 'This is the change that the decision asked for, so stop watching it'),
  ];
}
