import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { EditorFolder } from '../../src/editor/workspace/folder';
import { read, root, tidy, write } from './scratch';

const folder = new EditorFolder(root);

async function typeInto(uri: vscode.Uri, text: string): Promise<vscode.TextDocument> {
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text));
  return editor.document;
}

describe("the editor's folder", () => {
  afterEach(tidy);

  it('reads and searches unsaved edits', async () => {
    await typeInto(await write('notes/unsaved.md', 'saved\n'), 'Zeppelin ');
    assert.deepEqual(await folder.read('notes/unsaved.md'), { text: 'Zeppelin saved\n', unsaved: true });
    assert.deepEqual(await folder.read('notes/unsaved.md', { saved: true }), { text: 'saved\n', unsaved: false });
    const { files: matches } = await folder.scan(await folder.list(), /zeppelin/gi);
    assert.deepEqual(matches, [{ path: 'notes/unsaved.md', length: 15, words: [['Zeppelin', 1]], offsets: [] }]);
  });

  it('takes ignore rules from the saved file, whatever has been typed into it', async () => {
    await write('notes/ignored.md', '');
    await typeInto(await write('notes/.gitignore', 'ignored.md\n'), '# ');
    assert.equal(await folder.isIgnored('notes/ignored.md'), true);
    assert.ok(!(await folder.list()).includes('notes/ignored.md'));
  });

  it('lists the documents that have a tab, the active one first', async () => {
    await vscode.workspace.openTextDocument(await write('notes/unseen.md', ''));
    for (const path of ['notes/first.md', 'notes/second.md']) await typeInto(await write(path, ''), '');
    assert.deepEqual(folder.openPaths(), ['notes/second.md', 'notes/first.md']);
  });

  it('keeps the BOM and line ends of an open file that it edits, and the edit can be undone', async () => {
    const before = '\uFEFFone\r\ntwo\r\nthree';
    const { document } = await vscode.window.showTextDocument(await write('notes/crlf.md', before));
    assert.equal(await folder.replace('notes/crlf.md', before, before.replace('two', '2\r\n2½')), true);
    assert.equal(await read('notes/crlf.md'), '\uFEFFone\r\n2\r\n2½\r\nthree');
    await vscode.commands.executeCommand('undo');
    assert.equal(document.getText(), 'one\r\ntwo\r\nthree');
  });

  it('edits over unsaved work without saving it, and never from a stale text', async () => {
    const document = await typeInto(await write('notes/dirty.md', 'one\n'), 'mine\n');
    assert.equal(await folder.replace('notes/dirty.md', 'one\n', 'two\n'), false);
    assert.equal(await folder.replace('notes/dirty.md', 'mine\none\n', 'mine\none\ntwo\n'), true);
    assert.equal(document.getText(), 'mine\none\ntwo\n');
    assert.equal(await read('notes/dirty.md'), 'one\n');
  });
});
