import { parsePatch, type StructuredPatch } from 'diff';
import { InputError } from '../../domain/fault';
import { FILE_BYTES } from '../../domain/settings';
import { diffLines, linesAs, type ChangedFile, type ChangeScope } from '../../domain/sources/change';
import type { Folder } from '../../engine/ports/folder';
import { eachPaced } from '../../util/pace';
import { Git } from './runner';

const MOST_FILES = 5000;
const PATCH_BYTES = 64 * 2 ** 20;
/** With this much context, a file's patch holds both of its versions whole. */
const WHOLE_FILES = `--unified=${FILE_BYTES}`;

/** What has changed in a folder, with new files that Git does not ignore. Throws an `InputError` if Git cannot tell. */
export async function readChange(root: string, scope: ChangeScope, folder: Folder): Promise<ChangedFile[]> {
  const git = await Git.find(root);
  if (!git) throw new InputError(`${root} is not in a Git repository, so there is no change to read.`);
  const base = await baseCommit(git, scope);
  const isStaged = scope.kind === 'staged';
  const range = isStaged ? ['--cached'] : base === undefined ? undefined : [base];
  const [tracked, untracked] = await Promise.all([
    range ? trackedChanges(git, range).then((files) => withTextRead(files, git, range, folder)) : [],
    // Before the first commit, every file is new.
    isStaged ? [] : names(git, 'ls-files', ['--others', '--exclude-standard', ...(range ? [] : ['--cached'])]),
  ]);
  const count = tracked.length + untracked.length;
  if (count > MOST_FILES) {
    throw new InputError(
      `The change has ${count.toLocaleString('en')} files, and the limit is ${MOST_FILES.toLocaleString('en')}. Add built files to .gitignore, or stage a part and choose the staged changes.`,
    );
  }
  const added: ChangedFile[] = [];
  for (const path of untracked) added.push(await newFile(folder, path));
  return [...tracked, ...added].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A guess at the branch that work begins from, for the user to confirm. */
export async function mainBranchOf(root: string): Promise<string> {
  const git = await Git.find(root);
  for (const name of ['origin/main', 'origin/master', 'main', 'master']) if (await git?.resolve(name)) return name;
  return '';
}

async function baseCommit(git: Git, scope: ChangeScope): Promise<string | undefined> {
  if (scope.kind !== 'branch') return git.resolve('HEAD');
  const [head, other] = await Promise.all([git.resolve('HEAD'), git.resolve(scope.base)]);
  if (head && head === other) return head;
  const base = head && other && (await git.run('merge-base', [other, head], { accept: [1] })).text.trim();
  if (base) return base;
  const cause = other
    ? `"${scope.base}" and the current branch have no commit in common`
    : `There is no branch or commit "${scope.base}"`;
  throw new InputError(
    (await git.isShallow())
      ? `${cause} in this shallow clone. Fetch it with its history (git fetch --unshallow; in GitHub Actions, fetch-depth: 0).`
      : `${cause}. Give the branch that this work began from, such as main or origin/main.`,
  );
}

/** `.gitattributes` can call any file binary, and must not hide a change to text. */
async function withTextRead(
  files: readonly ChangedFile[],
  git: Git,
  range: readonly string[],
  folder: Folder,
): Promise<readonly ChangedFile[]> {
  const paths: string[] = [];
  for (const { path, oldPath = path, problem } of files) {
    if (problem === 'binary' && 'text' in (await folder.read(path, { saved: true }))) paths.push(path, oldPath);
  }
  if (paths.length === 0) return files;
  const asText = await trackedChanges(git, ['--text', ...range], paths);
  return files.map((file) => asText.find(({ path }) => path === file.path) ?? file);
}

async function trackedChanges(
  git: Git,
  range: readonly string[],
  paths: readonly string[] = [],
): Promise<ChangedFile[]> {
  const args = ['--relative', '--find-renames', ...range];
  const { text, cut } = await git.run('diff', [WHOLE_FILES, ...args], { paths, limit: PATCH_BYTES });
  const unmerged = /^\* Unmerged path (.*)/m.exec(text)?.[1];
  if (unmerged) throw new InputError(`${unmerged} has a merge conflict. Resolve it first.`);
  const patches = text.split(/(?<=\n)(?=diff --git )/).filter(Boolean);
  const files: ChangedFile[] = [];
  await eachPaced(cut ? patches.slice(0, -1) : patches, (patch) => {
    // Two versions of a file at the size limit, with a sign on each line.
    const isHuge = patch.length > FILE_BYTES * 2.5;
    const [parsed] = parsePatch(isHuge ? patch.slice(0, patch.indexOf('\n@@') + 1) : patch);
    if (parsed) files.push({ ...changedFile(parsed), ...(isHuge && { problem: 'too-large' }) });
  });
  if (!cut) return files;
  const read = new Set(files.map(({ path }) => path));
  const rest = (await names(git, 'diff', ['--name-only', ...args], paths)).filter((path) => !read.has(path));
  return [
    ...files,
    ...rest.map((path): ChangedFile => ({ path, status: 'modified', lines: [], problem: 'too-large' })),
  ];
}

function changedFile(patch: StructuredPatch): ChangedFile {
  const [oldPath = '', newPath = ''] = [patch.oldFileName, patch.newFileName].map((name) => name?.slice('a/'.length));
  return {
    path: patch.isDelete ? oldPath : newPath,
    status: patch.isDelete ? 'deleted' : patch.isCreate ? 'added' : 'modified',
    lines: diffLines(patch.hunks.flatMap(({ lines }) => lines)),
    ...(patch.isRename && { oldPath }),
    ...(patch.isBinary && { problem: 'binary' }),
  };
}

async function newFile(folder: Folder, path: string): Promise<ChangedFile> {
  const file = await folder.read(path, { saved: true });
  if ('text' in file) return { path, status: 'added', lines: linesAs('+', file.text) };
  const problem = file.problem === 'binary' || file.problem === 'too-large' ? file.problem : 'unreadable';
  return { path, status: 'added', lines: [], problem };
}

async function names(
  git: Git,
  command: 'diff' | 'ls-files',
  args: readonly string[],
  paths: readonly string[] = [],
): Promise<string[]> {
  return (await git.run(command, ['-z', ...args], { paths })).text.split('\0').filter(Boolean);
}
