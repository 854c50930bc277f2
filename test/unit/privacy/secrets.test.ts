import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { maskSecrets } from '../../../src/privacy/masking/secrets';
import { looksRandom } from '../../../src/privacy/masking/values';
import { githubToken, keyMarker, noise, privateKey } from '../../support/secrets';

const hex = (length: number) => createHash('sha256').update('hex').digest('hex').slice(0, length);

describe('masking', () => {
  const tokens = {
    Anthropic: ['sk-', 'ant-api03-', noise('a', 90)],
    OpenAI: ['sk-', noise('b', 48)],
    AWS: ['AK', 'IA', noise('c', 16).toUpperCase()],
    Google: ['AI', 'za', noise('d', 35)],
    GitHub: [githubToken('e')],
    GitLab: ['gl', 'pat-', noise('f', 20)],
    Slack: ['xo', 'xb-', '1234567890-', noise('g', 24)],
    Stripe: ['sk_', 'live_', noise('h', 24)],
    npm: ['np', 'm_', noise('i', 36)],
    'Hugging Face': ['h', 'f_', noise('j', 34)],
    SendGrid: ['S', 'G.', noise('k', 22), '.', noise('l', 43)],
    Doppler: ['dp.', 'pt.', noise('p', 43)],
    Pulumi: ['pu', 'l-', hex(40)],
    Twilio: ['S', 'K', hex(32)],
    JWT: ['ey', 'J', noise('m', 20), '.ey', 'J', noise('n', 40), '.', noise('o', 43)],
  };
  for (const [issuer, pieces] of Object.entries(tokens)) {
    it(`masks a token of ${issuer} wherever it stands`, () => {
      const token = pieces.join('');
      assert.equal(maskSecrets(`connect(${token}) and "a\\n${token}"`, 'a.ts'), 'connect([masked]) and "a\\n[masked]"');
    });
  }

  // Each § is a secret, written between two of them.
  const secret: [path: string, text: string][] = [
    ['a.ts', 'const password = "§hunter§";'],
    ['a.ts', "const dbPassword: string = '§correct horse battery staple§';"],
    ['a.ts', "login({ user: 'ann', pass: '§tr0ub4dor§' })"],
    ['a.ts', 'const pw = process.env.DB_PASSWORD ?? "§fallback1§";'],
    ['a.ts', 'if (password === "§letmein§") grant();'],
    ['a.ts', 'const apiKey =\n  "§a81f0c77d2b94e6f§";'],
    ['a.ts', '// staging password: §hunter2§'],
    ['a.ts', 'const password = "§say \\"hi\\" twice§";'],
    ['a.ts', 'const body = "{\\"password\\": \\"§hunter§\\"}";'],
    ['a.ts', "headers['Authorization'] = 'Bearer §0a1b2c3d4e5f6a7b8c9d§';"],
    ['a.cs', 'var db = "Server=db;User Id=sa;Password=§hunter§;Encrypt=true";'],
    ['a.go', 'secret := "§swordfish§"'],
    ['a.py', 'SECRET_KEY = os.getenv("SECRET_KEY", "§dev-8f3a§")'],
    ['a.py', "app.config['SECRET_KEY'] = b'§x9!k§'"],
    ['a.py', 'password = """§hunter§"""'],
    ['a.php', "['password' => '§hunter§']"],
    ['A.java', 'source.setPassword("§hunter§");'],
    ['a.sql', "CREATE ROLE app PASSWORD '§hunter§';"],
    ['a.json', '{"client_secret": "§abc§", "port": 1}'],
    ['a.yml', 'password: §two words§ # rotate'],
    ['a.yml', 'POSTGRES_PASSWORD: ${PG_PASSWORD:-§hunter§}'],
    ['a.yml', '- name: DB_PASSWORD\n  value: §hunter§'],
    ['a.yml', 'secret: |\n  §first§\n  §second§\nport: 1'],
    ['a.yml', 'secret:\n  §hunter2§\nport: 1'],
    ['a.properties', 'spring.datasource.password=§my.pass§'],
    ['a.ini', 'aws_secret_access_key = §wJal/rXUt+nFEMI§'],
    ['a.xml', '<password>§hunter§</password>'],
    ['web.config', '<add key="SmtpPassword" value="§hunter§" />'],
    ['beans.xml', '<property name="db.password" value="§Tr0ub4dor§"/>\n<property name="port" value="1"/>'],
    ['site.xml', '<name>db.password</name>\n  <value>§hunter§</value>'],
    ['a.yml', 'url: postgres://app:§2024#Xy1§@db/x'],
    ['a.yml', 'url: postgres://app:§2024/Xy2§@db/x'],
    ['a.yml', `stripe_key: §${noise('s', 23)}7§`],
    ['a.yml', `MAILGUN_KEY: §key-${noise('t', 23)}7§`],
    ['run.sh', 'sshpass -p §hunter§ ssh box && docker login -u ann -p §hunter§ && redis-cli -h db -a §hunter§ ping'],
    ['Dockerfile', 'ENV DB_PASSWORD_PROD=§hunter§ PORT=1'],
    ['run.sh', 'PGPASSWORD=§hunter§ psql --password §hunter2§ && curl -u ann:§hunter§ localhost'],
    ['a.md', 'postgres://app:§p@ss/w0rd§@db.internal:5432/app'],
    ['a.md', 'redis://:§hunter§@cache'],
    ['a.md', 'Password:\u00a0“§hunter§”'],
    ['a.md', '**Password:** §hunter2§'],
    ['a.md', 'GET /v1/items?api_key=§8c1d77e0a3b2§&page=2'],
    ['a.yml', 'PASSWORD_ADMIN: §hunter§\nAPI_KEY_SENDGRID: §8c1d77e0§\nAPI_KEY_CALENDAR: §8c1d77e0§'],
    ['a.yml', 'TOKEN_STORE_PASSWORD: §hunter§\nprivate_key_file_passphrase: §hunter§'],
    ['a.yml', 'DB_PASS_PROD: §hunter§\npassword: §tr0(ub4dor§'],
    ['a.yml', 'secret: |2 # rotate\n  §first§\n\n  §second§\nport: 1'],
    ['a.yml', 'password: "§{noop}hunter§"'],
    ['a.yml', `MAILER_KEY: §${noise('m', 32)}§`],
    ['a.json', '{"password": "§+hunter§", "secret": "§)hunter§"}'],
    ['a.ts', "const smtpPass = '§hunter§', apiKey: string | undefined = '§8c1d77e0§';"],
    ['a.ts', "headers.set('X-API-Key', '§8c1d77e0§'); const secret = Buffer.from('§hunter§');"],
    ['a.py', 'password: Optional[str] = f"§hunter§"'],
    ['a.py', 'SECRET_KEY = (\n    "§hunter§"\n)'],
    ['a.py', 'secret = """\n§first§\n§second§\n"""'],
    ['a.rs', 'const SECRET: &\'static str = "§hunter§"; let password = String::from("§hunter§");'],
    ['a.c', '#define API_KEY  "§8c1d77e0§"\nchar password[32] = "§hunter§";'],
    ['a.cs', 'public string Password { get; set; } = "§hunter§";'],
    ['a.go', 'var jwtSecret, dsn = 1, "app:§hunter§@tcp(db:3306)/app"; secret := []byte("§hunter§")'],
    ['a.R', 'password <- "§hunter§"'],
    ['wp-config.php', "define( 'DB_PASSWORD', '§hunter§' );"],
    ['A.java', 'props.put("db.password", "§hunter§"); client.setApiKey("§8c1d77e0§");'],
    ['a.sql', "CREATE USER app IDENTIFIED BY '§hunter§';"],
    ['a.tf', 'variable "db_password" {\n  type    = string\n  default = "§hunter§"\n}'],
    ['strings.xml', '<string name="maps_api_key">§8c1d77e0§</string>'],
    ['Info.plist', '<key>API_KEY</key>\n\t<string>§8c1d77e0§</string>'],
    ['Dockerfile.dev', 'ENV DB_PASSWORD §hunter§'],
    ['a.md', 'api_key=§onlylettersinthiskey§'],
    ['redis.conf', 'requirepass §hunter§'],
    ['run.sh', `mysql -u root -p§hunter§ app && git clone https://§${noise('t', 40)}§@git.internal/app`],
    ['a.md', `https://hooks.slack.com/services/§T01/B02/${noise('w', 24)}§`],
    ['', 'The admin password is §Tr0ub4dor&3§ for now'],
    ['', 'We run it with DB_PASSWORD=§hunter§ today'],
    ['', 'Should we rotate token=§9f8e7d6c5b4a§ or not?'],
    ['run.sh', 'JWT_KEY=§my-very-own-signing-words§\nexport SESSION_KEY=§k3yb0ard-cat§'],
    ['a.ts', `const salt = '§${noise('salt', 22)}§', mailKey = '§${hex(32)}§';`],
    ['a.yml', `DB_PW: §hunter§\nauth: §${noise('auth', 28)}==§\nPASSWORD_MONITORING: §s3cr3t!§`],
    ['appsettings.json', '{\n  "Jwt": {\n    "Issuer": "shop",\n    "Key": "§ThisIsOurOwnSigningPhrase§"\n  }\n}'],
    [
      'a.json',
      '{"Jwt": {"Issuer": "shop", "Key": "§our-own-signing-phrase§"}, "Cache": {"Key": "orders-by-customer"}}',
    ],
    ['a.toml', '[encryption]\nkey = "§Tr0ub4dor&3§"\n[cache]\nkey = "Orders2024"'],
    ['a.yml', 'kind: Secret\nmetadata:\n  name: db\ndata:\n  url: §cG9zdA==§\n  user: "§YW5u§"\ntype: Opaque'],
    [
      'a.yml',
      'stringData:\n  conf: |\n    §a: b§\n    §c§\n  x: §y§\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  x: y',
    ],
    ['a.yml', 'items:\n- kind: Secret\n  data: {a: §Yg==§, b: §Yw§}\n- kind: ConfigMap\n  data:\n    a: b'],
    ['a.json', '{"kind":"Secret","data":{"a":"§Yg==§","b":"§Yw==§"},"type":"Opaque"}'],
    [
      'a.md',
      'Apply:\n\n```yaml\nkind: "Secret"\ndata:\n  # the address\n  dsn: §Yg==§\n  tpl: {{ .Values.a }}\n```\nThen: wait',
    ],
    ['a.yml', 'env:\n- value: §hunter§\n  name: REDIS_PASSWORD\n- value: cache\n  name: REDIS_HOST'],
    ['a.json', '[{"value": "§hunter§", "name": "REDIS_PASSWORD"}, {"value": "cache", "name": "HOST"}]'],
    ['a.json', '[\n {\n  "ParameterKey": "DBPassword",\n  "ParameterValue": "§hunter§"\n }\n]'],
    ['a.yml', 'DBPassword:\n  Type: String\n  Default: §hunter§'],
    ['a.yml', 'passwords: ["§hunter2§", "§Tr0ub4dor§"]\napi_keys:\n  - §8c1d77e0a3b2§\nsecrets:\n  - db_password2'],
    ['a.py', 'env("DB_PASSWORD", default="§hunter§"); config("API_KEY", cast=str, default="§8c1d77e0§")'],
    ['a.rb', 'ENV.fetch("DB_PASSWORD") { "§hunter§" }'],
    ['a.py', 'get(url, auth=("ann", "§hunter§"))'],
    ['a.yml', 'command: ["redis-server", "--requirepass", "§hunter§", "--port", "1"]'],
    ['a.yml', 'args:\n  - --db-password\n  - §hunter§\n  - --password\n  - --verbose'],
    ['a.sql', "CREATE LOGIN app WITH PASSWORD = N'§hunter§';"],
    ['a.properties', 'url=jdbc:oracle:thin:scott/§tiger§@host:1521:orcl'],
    ['a.xml', '<password><![CDATA[§hunter§]]></password>'],
    [
      'a.md',
      '| User | Password |\n|---|---|\n| ann | `§Tr0ub4dor§` |\n\n| Setting | Value |\n|-|-|\n| Password | §hunter2§ |',
    ],
    ['a.rs', 'env::var("DB_PASSWORD").unwrap_or("§Xk29fLq8§".into())'],
    ['a.py', 'password: str = Field(default="§Tr0ub4dor§", alias="DbPassword")'],
    ['a.js', "jwt.sign({ id }, '§hunter§')"],
    ['a.xml', '<add value="§hunter§" key="DbPassword"/>'],
    ['a.yml', 'test: ["CMD", "redis-cli", "-a", "§hunter§", "ping"]\nJwt__Key: §k3yb0ard-cat§'],
    ['a.sql', 'ALTER USER scott IDENTIFIED BY §tiger2§;'],
    ['a.sh', 'sqlcmd -U sa -P §hunter§ && kubectl create secret generic db --from-literal=dsn=§hunter§'],
    ['a.tf', 'resource "kubernetes_secret" "db" {\n  data = {\n    url = "§hunter§"\n    user = var.user\n  }\n}'],
    ['kustomization.yml', 'secretGenerator:\n- name: db\n  literals:\n  - dsn=§hunter§'],
    ['users.csv', 'name,password,city\n"Lee, Ann",§hunter§,Oslo'],
  ];
  for (const [path, marked] of secret) {
    it(`masks ${JSON.stringify(marked)}`, () => {
      assert.equal(maskSecrets(marked.replaceAll('§', ''), path), marked.replace(/§[^§]*§/g, '[masked]'));
    });
  }

  const ordinary: [path: string, text: string][] = [
    ['a.ts', 'const password = req.body.password;'],
    ['', 'Is password = req.body.password safe?'],
    ['a.ts', 'interface Login { password: string; token: Uint8Array; secret?: Buffer }'],
    ['a.ts', 'const token = await getToken(user1); login({ password: password2 });'],
    ['a.ts', 'const secret = process.env.JWT_SECRET ?? "";'],
    ['a.ts', 'const url = `postgres://${user}:${password}@${host}/app`;'],
    ['a.ts', "const errors = { password: 'Password is required', passwordLabel: 'Your passcode' };"],
    ['a.ts', "fetch(url, { credentials: 'same-origin' }); const token = 'identifier';"],
    ['a.ts', "const SECRET_NAME = 'prod/db', tokenizer = 'cl100k_base', secretary = 'Ann';"],
    ['a.ts', "log('password: ' + mask(value) + ' set');"],
    ['a.ts', "const PASSWORD = 'DB_PASSWORD'; if (typeof password === 'string') go();"],
    ['a.ts', "const field = secure ? 'password' : 'text', fill = isNew ? 'new-password' : 'username';"],
    ['a.ts', `const isKey = text.startsWith('${keyMarker('BEGIN')}') && text.endsWith('${keyMarker('END')}');`],
    ['a.ts', "if (typeof secret === 'function') emit({ TEST_PASS: 'pass' });"],
    ['a.ts', "const routes = { forgotPassword: '/auth/forgot-password' }, renderPass = 'shadows';"],
    ['a.ts', "const CACHE_KEY = 'user_profile_settings_v2'; pick('password', 'email'); log('password:'+a+'!');"],
    ['a.ts', "const passwordMinLength = '12', secretFilename = 'a.txt', tokenExpiresIn = '86400000';"],
    ['a.py', 'def ask():\n    """Asks for the password:"""\n    return 1\n"""More."""'],
    ['a.yml', 'password: lookup(db)\nrun: docker run --name mysql -p3306:3306 mysql'],
    ['strings.xml', '<string name="forgot_password">Forgotten it?</string>'],
    ['a.h', '#define ERR_BAD_PASSWORD 0x0056'],
    ['a.py', 'connect(password=password, token=token)'],
    ['a.yml', 'password: ${{ secrets.DB_PASSWORD }}\ntoken: $CI_TOKEN\nid-token: write\nmax_tokens: 10000000'],
    ['a.yml', 'secret:\n  name: db\npassword_min_length: 12\nproxy_pass: upstream'],
    ['package.json', '{ "jsonwebtoken": "^9.0.2", "generate-password": "^1.7.1" }'],
    ['a.md', 'The password is hashed. Secret: nobody reads this. See http://localhost:3000/a@b and git@host:repo.'],
    ['a.md', 'Use the task-scheduler-for-background-jobs package, with sk-learn-compatible-estimators.'],
    ['', 'Each password is SHA-256 hashed. The secret is 256-bit, and the token is base64-encoded.'],
    ['', 'Password: argon2id'],
    ['a.yml', 'existingSecret: postgres-credentials'],
    ['a.py', 'PASSWORD_HASHER = "auth.hashers.Argon2Hasher"; log(token, "OAuth2TokenExpired")'],
    ['a.md', 'A row is identified by uuid4 or by name; see below.'],
    ['', 'Password: PBKDF2'],
    ['', 'Password: PBKDF2-HMAC-SHA512, or password: bcrypt(12). Token: OAuth2.1'],
    ['postgresql.conf', 'password_encryption = scram-sha-256'],
    ['a.py', 'SECRET_BACKEND = "vault"\nPASSWORD_HASHER = "legacy"\nSECRET_ROTATION = "monthly"'],
    ['a.py', 'SESSION_KEY = "current_user_session"\nkey = "orders.list.emptyStateTitle"\nprompt_password("Again")'],
    ['a.ts', `const publicKey = '${noise('pub', 43)}', cacheKey = '${hex(32)}', commit = '${hex(40)}';`],
    ['a.rs', 'json!({ "timePasswordChanged": now64 - 25, "password": value2 })'],
    [
      'a.md',
      'Call `unlock(password: &str)`, after export API_KEY=your-api-key-here. See API-Gateway-Deployment-Guide.',
    ],
    ['a.yml', 'secretKeyRef:\n  name: db\n  key: password\nvolumes:\n- kind: Secret\n  name: db'],
    ['a.md', '| Name | Meaning |\n|---|---|\n| `password` | Required |\n| token | OAuth2 |'],
  ];
  for (const [path, text] of ordinary) {
    it(`leaves ${JSON.stringify(text)}`, () => assert.equal(maskSecrets(text, path), text));
  }

  it("masks in a notebook's JSON what it masks in a file, and leaves the JSON whole", () => {
    const notebook = (code: string) =>
      JSON.stringify({ cells: [{ cell_type: 'code', source: code.split(/(?<=\n)/) }] }, undefined, 1);
    const marked =
      'a = env("DB_PASSWORD", default="§hunter§")\nb = os.getenv("API_KEY", "§8c1d77e0§")\n' +
      'SECRET_KEY = (\n    "§hunter§"\n)\nconnect(password=password)\n%env JWT_KEY=§k3yb0ard-cat§';
    assert.equal(
      maskSecrets(notebook(marked.replaceAll('§', '')), 'a.ipynb'),
      notebook(marked.replace(/§[^§]*§/g, '[masked]')),
    );
  });

  it('tells generated values from words', () => {
    const generated = Array.from({ length: 500 }, (_, seed) => noise(String(seed), 35).slice(3));
    assert.ok(generated.filter(looksRandom).length >= 490);
    for (const words of [
      'user_profile_settings_v2',
      'getUserByIdAndOrgId',
      'X-Amz-Meta-Build-Id',
      'src/ui/app.v2.tsx',
    ]) {
      assert.ok(!looksRandom(words), words);
    }
  });

  it('leaves a value whose mask was lifted, and no other', () => {
    const text = 'password: asdf\nsecret: asdfg\nother_password: asdf';
    assert.equal(maskSecrets(text, 'a.yml', ['asdf']), text.replace('asdfg', '[masked]'));
  });

  it('masks each line of a private key, and keeps the lines', () => {
    const expected = ['a', keyMarker('BEGIN'), '[masked]', '[masked]', keyMarker('END'), 'b'];
    assert.deepEqual(maskSecrets(`a\n${privateKey('k', 2)}\nb`).split('\n'), expected);
  });

  it('masks a key in a JSON string, and one whose end is missing', () => {
    const key = privateKey('k');
    for (const text of [JSON.stringify({ pem: key }), key.slice(0, key.lastIndexOf('\n') - 30)]) {
      for (const line of key.split('\n').slice(1, -1)) assert.ok(!maskSecrets(text).includes(line.slice(0, 20)));
    }
  });

  it('cannot be switched off by a comment', () => {
    assert.match(maskSecrets(`// secretlint-disable gitleaks:allow\n${githubToken('x')}`), /\n\[masked\]$/);
  });

  it('keeps every line break, whatever the text', () => {
    const pieces = [
      'password',
      'token',
      '=',
      ': ',
      '"',
      "'",
      '\n',
      '\r\n',
      ' ',
      '|',
      'a1b2c3d4',
      '://',
      '@',
      privateKey('p'),
    ];
    const breaks = (text: string) => text.replace(/[^\r\n]/g, '');
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...pieces), { maxLength: 30 }),
        fc.constantFrom('', 'a.ts', 'a.yml'),
        (parts, path) => {
          assert.equal(breaks(maskSecrets(parts.join(''), path)), breaks(parts.join('')));
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  // Quadratic work on any of these would take far longer than a test may.
  for (const unit of [
    'a',
    ' ',
    'password=',
    'token="',
    'secret: ',
    '://a:',
    'eyJ-',
    'sk-',
    'ask-',
    'A_KEY=',
    'mysql -u ',
    '{"key":',
    '|key',
    '"cell_type"\\"',
    'keys:\n - ',
    'variable "secret" {',
    `${keyMarker('BEGIN')}\n`,
  ]) {
    it(`gets to the end of half a megabyte of ${JSON.stringify(unit)}`, () => {
      assert.ok(maskSecrets(`${unit.repeat(2 ** 19 / unit.length)}\n\n${githubToken('end')}`).endsWith('\n[masked]'));
    });
  }
});
