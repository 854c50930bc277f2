import * as vscode from 'vscode';
import { MARKUP_EXTENSIONS } from '../../domain/sources/file-kinds';
import type { Watches } from './watches';

const DOCUMENTS = { scheme: 'file', pattern: `**/*.{${MARKUP_EXTENSIONS.join(',')},MD}` };

/** Runs at activation, so it only registers. Each part is loaded by the first document that needs it. */
export function registerAdrFeatures({ subscriptions }: vscode.ExtensionContext): void {
  const findingsChanged = new vscode.EventEmitter<void>();
  let loading: Promise<Watches> | undefined;
  const watches = (): Promise<Watches> =>
    (loading ??= import('./watches').then(({ Watches }) => {
      const loaded = new Watches(() => findingsChanged.fire());
      subscriptions.push(loaded);
      return loaded;
    }));

  subscriptions.push(
    findingsChanged,
    vscode.languages.registerCodeLensProvider(DOCUMENTS, {
      onDidChangeCodeLenses: findingsChanged.event,
      provideCodeLenses: async (document) => (await import('./lenses')).lensesOf(document, watches),
    }),
    vscode.languages.registerHoverProvider(
      { scheme: 'file' },
      { provideHover: async (document, position) => (await watches()).hoverAt(document, position) },
    ),
    vscode.workspace.onDidSaveTextDocument(async ({ uri }) => (await watches()).saved(uri)),
  );
}
