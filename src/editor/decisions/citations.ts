import * as vscode from 'vscode';
import { citationReader, type CitationReader, type ResolvedCitation } from '../../app/find-decisions/citations';
import type { FoundDecision } from '../../domain/decisions/found';
import { FILE_BYTES } from '../../domain/settings';
import { inline, sections } from '../../util/markdown';
import { shorten } from '../../util/text';
import { EditorFolder } from '../workspace/folder';
import { workspaceFileOf } from '../workspace/paths';

const DECISION_CHARACTERS = 600;
/** Links are asked for after every pause in typing, which is too often to walk a large folder. */
const REUSE_MS = 5000;

const readers = new Map<string, { readonly until: number; readonly reader: Promise<CitationReader> }>();

function readerFor(root: vscode.Uri): Promise<CitationReader> {
  const known = readers.get(root.toString());
  if (known && known.until > Date.now()) return known.reader;
  const reader = citationReader(new EditorFolder(root));
  readers.set(root.toString(), { until: Date.now() + REUSE_MS, reader });
  return reader;
}

const rangeOf = ({ column, text }: ResolvedCitation, line: number): vscode.Range =>
  new vscode.Range(line, column, line, column + text.length);

export async function citationLinks(document: vscode.TextDocument): Promise<vscode.DocumentLink[]> {
  const file = workspaceFileOf(document.uri);
  const text = document.getText();
  if (!file || text.length > FILE_BYTES) return [];
  return (await readerFor(file.root))(file.path, text).flatMap((citation) => {
    const [record] = citation.records;
    // Markdown makes its own links of file names.
    if (!record || (document.languageId === 'markdown' && citation.number === undefined)) return [];
    const link = new vscode.DocumentLink(rangeOf(citation, citation.line), vscode.Uri.joinPath(file.root, record.path));
    return Object.assign(link, { tooltip: `Open ${record.label}` });
  });
}

export async function hoverAt(
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const file = workspaceFileOf(document.uri);
  if (!file) return undefined;
  const inLine = (await readerFor(file.root))(file.path, document.lineAt(position).text);
  const citation = inLine.find((each) => rangeOf(each, position.line).contains(position));
  if (!citation) return undefined;
  const parts = citation.records.flatMap((record) => {
    const successors = record.successors.map(({ path, label, title, decision }) => {
      const link = `[${inline(`${label}: ${title}`)}](<${vscode.Uri.joinPath(file.root, path).toString()}>)`;
      return new vscode.MarkdownString(sections(`**Superseded by** ${link}`, excerpt(decision)));
    });
    return [hoverText(record), ...successors];
  });
  const missing = new vscode.MarkdownString(inline(`There is no record ${citation.text} in this folder.`));
  return new vscode.Hover(parts.length > 0 ? parts : missing, rangeOf(citation, position.line));
}

/** A record's title, status and decision. Its words stay text. */
export function hoverText(
  record: Pick<FoundDecision, 'label' | 'title' | 'status' | 'decision'>,
): vscode.MarkdownString {
  const { label, title, status, decision } = record;
  const heading = `**${inline(`${label}: ${title}`)}**${status === 'unknown' ? '' : ` · ${status}`}`;
  return new vscode.MarkdownString(sections(heading, excerpt(decision)));
}

const excerpt = (decision: string): string => inline(shorten(decision, DECISION_CHARACTERS));
