import { uniqBy } from 'es-toolkit';
import { version } from '../../package.json';
import { hash } from '../util/hash';
import { bullets, code, inline, sections } from '../util/markdown';
import { tidyPath } from '../util/paths';
import { oneLine } from '../util/text';

export const FORMATS = ['text', 'markdown', 'github', 'sarif'] as const;
export type OutputFormat = (typeof FORMATS)[number];

/** A file of the workspace. Lines count from 1; without one, the whole file is meant. */
interface Location {
  readonly path: string;
  readonly line?: number;
}

/** Something said about a location. The text is plain, and may come from anyone. */
export interface Remark extends Location {
  readonly message: string;
}

/** One thing that `check`, `decisions` or `review` has to say. */
export interface ReportEntry extends Remark {
  /** The kind of finding. Tools group and suppress by `id`, so it must not change. */
  readonly rule: { readonly id: string; readonly title: string };
  readonly level: 'error' | 'warning' | 'note';
  readonly related?: readonly Remark[];
}

export interface Report {
  readonly title: string;
  readonly findings: readonly ReportEntry[];
  /** Closing sentences: what was looked at, and what could not be. */
  readonly summary: readonly string[];
  /** Something could not be looked at, so no findings is not the same as all clear. */
  readonly incomplete?: boolean;
  /** The workspace's path in its repository, such as `api/`. Code hosts want paths from the repository's top. */
  readonly prefix?: string;
}

export function renderReport(report: Report, format: OutputFormat): string {
  return { text, markdown, github, sarif }[format](report);
}

const locationText = ({ path, line }: Location): string => (line === undefined ? path : `${path}:${line}`);

/** GitHub's runner obeys `::name::` at the start of a line and `##[name]` anywhere, in whatever a step prints. */
export const withoutRunnerCommands = (lines: string): string =>
  lines.replace(/^([^\S\n]*)::/gm, '$1: :').replaceAll('##[', '## [');

export const logLine = (line: string): string => withoutRunnerCommands(oneLine(line));

function text({ findings, summary }: Report): string {
  const lines = findings.flatMap(({ level, message, related = [], ...location }) => [
    logLine(`${locationText(location)}: ${level === 'note' ? 'note: ' : ''}${message}`),
    ...related.map((other) => `  ${logLine(`${locationText(other)}: ${other.message}`)}`),
  ]);
  return [...lines, ...summary.map(logLine)].join('\n');
}

function markdown({ title, findings, summary }: Report): string {
  // In a comment on a pull request, an @ would notify whoever it names.
  const prose = (words: string): string => inline(words.replace(/(?<!\w)@(?=\w)/g, '@\u2060'));
  const item = (at: Remark): string => `${code(locationText(at))}: ${prose(at.message)}`;
  const groups = rulesOf(findings).map(({ id, title: heading }) => {
    const items = findings
      .filter(({ rule }) => rule.id === id)
      .map((finding) => [finding, ...(finding.related ?? [])].map(item).join('\n  - '));
    return `### ${prose(heading)}\n\n${bullets(items)}`;
  });
  return sections(`## ${prose(title)}`, ...groups, summary.map(prose).join(' '));
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
function github({ findings, summary, prefix = '' }: Report): string {
  const data = (value: string): string => oneLine(value).replaceAll('%', '%25').replaceAll('##[', '## [');
  const property = (value: string): string => data(value).replace(/[:,]/g, encodeURIComponent);
  const commands = findings.map(({ rule, level, path, line, message, related = [] }) => {
    const properties = [
      `file=${property(tidyPath(prefix + path))}`,
      ...(line === undefined ? [] : [`line=${line}`]),
      `title=${property(rule.title)}`,
    ];
    const lines = [message, ...related.map((other) => `${tidyPath(prefix + locationText(other))}: ${other.message}`)];
    return `::${level === 'note' ? 'notice' : level} ${properties.join(',')}::${lines.map(data).join('%0A')}`;
  });
  return [...commands, ...summary.map(logLine)].join('\n');
}

function sarif({ findings, summary, incomplete = false, prefix = '' }: Report): string {
  // In a SARIF message, brackets make a link and braces a placeholder.
  const plain = (words: string): object => ({
    text: oneLine(words)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  });
  const uriOf = (path: string): string => tidyPath(path).toWellFormed().split('/').map(encodeURIComponent).join('/');
  const physicalLocation = ({ path, line = 1 }: Location): object => ({
    artifactLocation: { uri: uriOf(prefix + path), uriBaseId: '%SRCROOT%' },
    region: { startLine: line },
  });
  const rules = rulesOf(findings).map(({ id, title }) => ({ id, shortDescription: plain(title) }));
  const results = findings.map(({ rule, level, message, related = [], ...location }) => ({
    ruleId: rule.id,
    level,
    message: plain(message),
    locations: [{ physicalLocation: physicalLocation(location) }],
    relatedLocations: related.map((other, id) => ({
      id,
      physicalLocation: physicalLocation(other),
      message: plain(other.message),
    })),
    partialFingerprints: { 'deliberate/v1': hash(`${rule.id}\n${location.path}\n${message}`) },
  }));
  const invocation = {
    executionSuccessful: !incomplete,
    toolExecutionNotifications: summary.map((line) => ({ level: 'note', message: plain(line) })),
  };
  const run = { tool: { driver: { name: 'Deliberate', version, rules } }, invocations: [invocation], results };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, undefined, 2);
}

const rulesOf = (findings: readonly ReportEntry[]): ReportEntry['rule'][] =>
  uniqBy(findings, ({ rule }) => rule.id).map(({ rule }) => rule);
