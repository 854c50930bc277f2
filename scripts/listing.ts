/**
 * The README as the editor shows it on the extension's page. Its reader has no clone, so the commands for one go.
 * That page resolves no relative address, so without a repository to point them at, the picture and links go too.
 */
export function listingOf(readme: string, { hasRepository }: { hasRepository: boolean }): string {
  const text = readme.replace(/<!-- in a clone -->.*?<!-- \/in a clone -->\s*/gs, '');
  if (hasRepository) return text;
  return text.replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\s*/g, '').replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');
}
