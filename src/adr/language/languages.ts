export type StatedStatus = 'draft' | 'proposed' | 'accepted' | 'rejected' | 'deprecated' | 'superseded';

/** What a heading or a metadata label is about. */
export type SectionTopic =
  | 'title'
  | 'status'
  | 'date'
  | 'id'
  | 'people'
  | 'supersedes'
  | 'supersededBy'
  | 'metadata'
  | 'changelog'
  | 'summary'
  | 'context'
  | 'drivers'
  | 'options'
  | 'comparison'
  | 'decision'
  | 'rationale'
  | 'consequences'
  | 'positive'
  | 'negative'
  | 'risks'
  | 'confirmation'
  | 'more'
  | 'links';

/** Each entry lists terms, divided by `|`. All are read; the first is the one that is written, with a capital. */
export interface Language {
  readonly code: string;
  readonly statuses: Readonly<Record<StatedStatus, string>>;
  readonly topics: Readonly<Partial<Record<SectionTopic, string>>>;
  /** Words that make any heading one about options. */
  readonly alternatives: string;
  /** Words that limit "superseded" to a part of the record. */
  readonly inPart: string;
}

export const ENGLISH: Language = {
  code: 'en',
  statuses: {
    draft: 'draft|drafted|drafting|wip|work in progress|idea|prediscussion',
    proposed:
      'proposed|proposal|proposing|pending|pending review|pending approval|review|in review|under review|ready for review|reviewing|rfc|discussion|in discussion|under discussion|discussing|open|submitted|last call|under consideration|awaiting approval|awaiting review|undecided|provisional|deferred|postponed',
    accepted:
      'accepted|accept|approved|implemented|implementable|adopted|decided|agreed|active|final|finalized|finalised|done|complete|completed|ratified|amended|confirmed|published|committed|enforced|in effect|in force',
    rejected:
      'rejected|withdrawn|declined|abandoned|cancelled|canceled|discarded|not adopted|not accepted|not approved',
    deprecated: 'deprecated|obsolete|obsoleted|retired|outdated|archived|reverted|revoked',
    superseded: 'superseded|superceded|superseeded|replaced',
  },
  topics: {
    title: 'title|name',
    status: 'status|state|adr status|decision status|current status|status of the decision',
    date: 'date|decision date|created|created on|date created|updated|last updated|date proposed|proposed date',
    id: 'id|adr|num|number|adr number|adr id|nav order|sidebar position|weight',
    people: 'deciders|decision makers|author|authors|contact|consulted|informed|owner|owners|contributors|reviewers',
    supersedes: 'supersedes|supercedes|replaces',
    supersededBy: 'superseded by|superceded by|superseeded by|replaced by',
    metadata: 'metadata|meta|header|document information',
    changelog: 'changelog|change log|history|status history|revision history',
    summary: 'summary|abstract|tl;dr|tldr|overview|what|executive summary',
    context:
      'context|background|problem|problem statement|problem description|the problem|issue|motivation|why|introduction|question',
    drivers: 'decision drivers|drivers|goals|requirements|criteria|decision criteria|constraints|forces',
    options: 'considered options|positions',
    comparison: 'pros and cons of the options|pros and cons|comparison|evaluation|analysis',
    decision:
      'decision|decisions|the decision|decision outcome|decision made|final decision|proposed decision|outcome|proposal|proposed solution|proposed design|solution|chosen option|chosen solution|resolution|recommendation|how',
    rationale: 'rationale|rational|justification|reasoning|reasons|argument',
    consequences: 'consequences|implications|impact|trade offs|tradeoffs',
    positive: 'positive consequences|positive|positives|pros|benefits|advantages|good',
    negative: 'negative consequences|negative|negatives|cons|drawbacks|disadvantages|challenges|bad',
    risks: 'risks',
    confirmation: 'confirmation|validation|verification|compliance|open questions',
    more: 'more information|notes|further discussions',
    links: 'links|references|related|related decisions|see also|table of contents|contents',
  },
  alternatives: 'alternatives|alternative',
  inPart: 'in part|in parts|partly|partial|partially|part of|parts of',
};

export const LANGUAGES: readonly Language[] = [
  ENGLISH,
  {
    code: 'de',
    statuses: {
      draft: 'entwurf|in arbeit',
      proposed: 'vorgeschlagen|vorschlag|offen|in prüfung|in diskussion',
      accepted: 'akzeptiert|angenommen|beschlossen|entschieden|genehmigt|umgesetzt',
      rejected: 'abgelehnt|verworfen|zurückgezogen',
      deprecated: 'veraltet|überholt',
      superseded: 'ersetzt|abgelöst',
    },
    topics: {
      title: 'titel',
      status: 'status|zustand',
      date: 'datum',
      people: 'entscheider|autor|autoren|beteiligte',
      supersedes: 'löst ab',
      supersededBy: 'ersetzt durch|abgelöst durch',
      summary: 'zusammenfassung',
      context: 'kontext|hintergrund|problemstellung|fragestellung|ausgangslage',
      drivers: 'entscheidungskriterien|entscheidungsfaktoren|einflussfaktoren',
      options: 'betrachtete Optionen',
      comparison: 'vor und nachteile der optionen|vor und nachteile',
      decision: 'entscheidung|ergebnis|entscheidungsergebnis|ergebnis der entscheidung',
      rationale: 'begründung',
      consequences: 'konsequenzen|folgen|auswirkungen',
      positive: 'positiv|positive konsequenzen|vorteile',
      negative: 'negativ|negative konsequenzen|nachteile',
    },
    alternatives: 'alternativen|optionen|varianten|lösungsalternativen|lösungsoptionen',
    inPart: 'teilweise|zum teil|in teilen',
  },
  {
    code: 'fr',
    statuses: {
      draft: 'brouillon|ébauche',
      proposed: 'proposé|proposée|proposition|en discussion|en attente|en cours',
      accepted: 'accepté|acceptée|approuvé|approuvée|adopté|adoptée|validé|validée',
      rejected: 'rejeté|rejetée|refusé|refusée|abandonné|abandonnée',
      deprecated: 'déprécié|dépréciée',
      superseded: 'remplacé|remplacée',
    },
    topics: {
      title: 'titre',
      status: 'statut|état',
      people: 'décideurs|auteur|auteurs|contributeurs',
      supersedes: 'remplace',
      supersededBy: 'remplacé par|remplacée par|remplace par',
      summary: 'résumé',
      context: 'contexte|problème|problématique',
      drivers: 'critères de décision|critères',
      options: 'options envisagées',
      comparison: 'avantages et inconvénients des options|avantages et inconvénients',
      decision: 'décision|solution retenue|option retenue|résultat de la décision',
      consequences: 'conséquences',
      positive: 'conséquences positives|avantages',
      negative: 'conséquences négatives|inconvénients',
    },
    alternatives: 'pistes|envisagées|considérées|étudiées|solutions possibles',
    inPart: 'partiellement|en partie',
  },
  {
    code: 'es',
    statuses: {
      draft: 'borrador',
      proposed: 'propuesto|propuesta|pendiente|en revisión',
      accepted: 'aceptado|aceptada|aprobado|aprobada|implementado|implementada',
      rejected: 'rechazado|rechazada|descartado|descartada',
      deprecated: 'obsoleto|obsoleta|deprecado|deprecada',
      superseded: 'reemplazado|reemplazada|sustituido|sustituida',
    },
    topics: {
      title: 'título',
      status: 'estado|estatus',
      date: 'fecha',
      people: 'decisores|autores',
      supersedes: 'reemplaza a|sustituye a',
      supersededBy: 'reemplazado por|reemplazada por|sustituido por|sustituida por',
      summary: 'resumen',
      context: 'contexto|problema|antecedentes',
      options: 'opciones consideradas',
      comparison: 'pros y contras de las opciones|pros y contras',
      decision: 'decisión|resultado de la decisión',
      rationale: 'justificación',
      consequences: 'consecuencias',
      positive: 'consecuencias positivas|positivas|ventajas',
      negative: 'consecuencias negativas|negativas|desventajas|contras',
    },
    alternatives: 'opciones|alternativas',
    inPart: 'parcialmente|en parte',
  },
  {
    code: 'pt',
    statuses: {
      draft: 'rascunho',
      proposed: 'proposto|proposta|pendente|em revisão',
      accepted: 'aceito|aceita|aceite|aprovado|aprovada',
      rejected: 'rejeitado|rejeitada',
      deprecated: 'descontinuado|descontinuada|depreciado|depreciada',
      superseded: 'substituído|substituída',
    },
    topics: {
      status: 'status|situação',
      date: 'data',
      supersedes: 'substitui',
      supersededBy: 'substituído por|substituída por',
      summary: 'resumo',
      context: 'contexto',
      options: 'opções consideradas',
      comparison: 'prós e contras das opções|prós e contras',
      decision: 'decisão|resultado da decisão',
      rationale: 'justificativa',
      consequences: 'consequências',
    },
    alternatives: 'opções',
    inPart: 'parcialmente|em parte',
  },
  {
    code: 'it',
    statuses: {
      draft: 'bozza',
      proposed: 'proposto|in revisione',
      accepted: 'accettato|accettata|approvato|approvata',
      rejected: 'rifiutato|rifiutata|respinto|respinta',
      deprecated: 'deprecato|deprecata',
      superseded: 'sostituito|sostituita|superato|superata',
    },
    topics: {
      title: 'titolo',
      status: 'stato',
      date: 'data',
      supersedes: 'sostituisce',
      supersededBy: 'sostituito da|sostituita da',
      context: 'contesto',
      options: 'opzioni considerate',
      decision: 'decisione',
      consequences: 'conseguenze',
    },
    alternatives: 'opzioni',
    inPart: 'parzialmente|in parte',
  },
  {
    code: 'nl',
    statuses: {
      draft: 'concept',
      proposed: 'voorgesteld|voorstel',
      accepted: 'geaccepteerd|aanvaard|goedgekeurd|besloten',
      rejected: 'afgewezen|verworpen',
      deprecated: 'verouderd',
      superseded: 'vervangen',
    },
    topics: {
      date: 'datum',
      supersedes: 'vervangt',
      supersededBy: 'vervangen door',
      context: 'context|achtergrond',
      options: 'overwogen opties',
      decision: 'besluit|beslissing',
      consequences: 'gevolgen|consequenties',
    },
    alternatives: 'opties|alternatieven',
    inPart: 'gedeeltelijk|deels',
  },
  {
    code: 'nb',
    statuses: {
      draft: 'utkast',
      proposed: 'foreslått|forslag|föreslagen',
      accepted: 'godkjent|akseptert|vedtatt|besluttet|godkendt|accepterad|godkänd|beslutad',
      rejected: 'avvist|forkastet|afvist|avvisad',
      deprecated: 'utdatert|foreldet|föråldrad',
      superseded: 'erstattet|ersatt',
    },
    topics: {
      date: 'dato',
      supersedes: 'erstatter|ersätter',
      supersededBy: 'erstattet av|erstattet af|ersatt av',
      context: 'kontekst|bakgrunn|baggrund|bakgrund',
      options: 'vurderte alternativer',
      decision: 'beslutning|beslut|avgjørelse',
      consequences: 'konsekvenser',
    },
    alternatives: 'alternativer|alternativ',
    inPart: 'delvis|delvist',
  },
  {
    code: 'pl',
    statuses: {
      draft: 'szkic',
      proposed: 'proponowany|proponowana|zaproponowany|propozycja',
      accepted: 'zaakceptowany|zaakceptowana|zaakceptowane|zaakceptowano|przyjęty|przyjęta',
      rejected: 'odrzucony|odrzucona|odrzucone',
      deprecated: 'przestarzały|przestarzała',
      superseded: 'zastąpiony|zastąpiona|zastąpione',
    },
    topics: {
      date: 'data',
      supersedes: 'zastępuje',
      supersededBy: 'zastąpiony przez|zastąpiona przez',
      context: 'kontekst',
      options: 'rozważane opcje',
      decision: 'decyzja',
      consequences: 'konsekwencje',
    },
    alternatives: 'opcje|alternatywy',
    inPart: 'częściowo',
  },
  {
    code: 'ru',
    statuses: {
      draft: 'черновик',
      proposed: 'предложено|предложен|на рассмотрении',
      accepted: 'принято|принят|утверждено|утверждён|утвержден',
      rejected: 'отклонено|отклонён|отклонен',
      deprecated: 'устарело|устарел',
      superseded: 'заменено|заменён|заменен',
    },
    topics: {
      status: 'статус',
      date: 'дата',
      supersedes: 'заменяет',
      supersededBy: 'заменено на',
      context: 'контекст|проблема',
      options: 'рассмотренные варианты',
      decision: 'решение|принятое решение',
      rationale: 'обоснование',
      consequences: 'последствия',
    },
    alternatives: 'варианты|альтернативы',
    inPart: 'частично',
  },
  {
    code: 'ja',
    statuses: {
      draft: '下書き|草案|ドラフト',
      proposed: '提案中|提案|検討中|レビュー中|承認待ち',
      accepted: '承認済み|決定済み|承認|採用|採択|決定|受理',
      rejected: '却下|不採用|棄却|見送り',
      deprecated: '非推奨|廃止',
      superseded: '置き換え済み|置き換え|置換',
    },
    topics: {
      title: 'タイトル',
      status: 'ステータス|状態',
      date: '日付|決定日|作成日',
      people: '決定者|作成者',
      supersedes: '置き換え対象',
      supersededBy: '置き換え先',
      summary: '概要',
      context: '背景|コンテキスト|文脈|課題',
      options: '検討した選択肢',
      decision: '決定|決定事項|決定内容|結論',
      rationale: '理由|根拠',
      consequences: '影響|結果',
      links: '関連|参考',
    },
    alternatives: '選択肢|候補|代替案|した案',
    inPart: '一部|部分的',
  },
  {
    code: 'zh',
    statuses: {
      draft: '草稿',
      proposed: '已提议|提议|提議|待定|讨论中',
      accepted: '已接受|接受|已采纳|采纳|已採納|通过|已确认|已决定|已批准',
      rejected: '已拒绝|拒绝|已拒絕|否决',
      deprecated: '已弃用|弃用|废弃|已棄用',
      superseded: '已取代|被取代|已替代|被替代',
    },
    topics: {
      title: '标题',
      status: '状态|狀態',
      date: '日期',
      supersedes: '取代',
      supersededBy: '被取代为',
      context: '背景|上下文',
      options: '备选方案',
      decision: '决策|决定|決策',
      consequences: '后果|影响|後果',
    },
    alternatives: '备选|替代方案|考虑的方案|可选方案|候选|选项',
    inPart: '部分',
  },
  {
    code: 'ko',
    statuses: {
      draft: '초안',
      proposed: '제안됨|제안|검토 중',
      accepted: '승인됨|승인|채택|수락|확정',
      rejected: '거부됨|거부|기각|반려',
      deprecated: '폐기됨|폐기',
      superseded: '대체됨',
    },
    topics: {
      title: '제목',
      status: '상태',
      date: '날짜|작성일',
      supersedes: '대체 대상',
      supersededBy: '대체됨',
      context: '배경|맥락|컨텍스트',
      options: '고려한 대안',
      decision: '결정|결정 사항',
      rationale: '근거|이유',
      consequences: '결과|영향',
    },
    alternatives: '대안|선택지|옵션',
    inPart: '일부|부분',
  },
];
