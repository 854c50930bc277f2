/** Files that exist to hold credentials, by path in any letter case. docs/privacy.md lists them. */
const PRIVATE = [
  /(?:^|\/)\.env|\.env(?:\.local)?$|(?:^|\/)\.dev\.vars(?:\.[\w-]+)?$/,
  /\.(?:pem|key|p8|p12|pfx|pkcs12|ppk|jks|keystore|keytab|kdbx|gpg|ovpn|tfvars|tfvars\.json|tfstate|publishsettings)$/,
  /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /(?:^|\/)(?:[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.dockercfg|\.s3cfg|\.boto|\.vault-token|\.terraformrc)$/,
  /(?:^|[/.])kubeconfig(?:\.ya?ml)?$/,
  /(?:^|\/)secrets\/[^/.]+(?:\.txt)?$/, // as Docker and Kubernetes read them: the whole file is the value
  /(?:^|[/._-])(?:credentials?|secrets?)(?:\.[\w-]{1,20})?\.(?:json|ya?ml|toml|ini|xml|properties|txt|csv|conf|cfg)$/,
  /(?:^|\/)(?:\.?credentials|\.?secrets|(?:client_secret|service[_-]?account)[^/]*\.json)$/,
  /(?:^|\/)(?:\.git|\.ssh|\.aws|\.azure|\.gnupg|\.kube|\.secrets)(?:\/|$)|(?:^|\/)\.docker\/config\.json$/,
];

/** Backups keep the secrets, and Windows opens a name with trailing dots or spaces as the name without them. */
const BACKUP = /(?:\.(?:bak|backup|old|orig|save|\d{1,14})|[~. ]){1,8}$/;
/** What browsers and file managers add to the name of a second copy. */
const COPY = /(?: \(\d+\)| (?:- )?copy(?: \d+)?){1,4}(?=\.|$)/;

export const PRIVATE_FILE = 'a file for keys or credentials';

export function isPrivateFile(path: string): boolean {
  const name = path.toLowerCase().replace(BACKUP, '').replace(COPY, '');
  return PRIVATE.some((pattern) => pattern.test(name));
}
