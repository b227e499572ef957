function table(pairs: string): ReadonlyMap<string, string> {
  return new Map(
    pairs
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.slice(0, pair.indexOf(':', 1)), pair.slice(pair.indexOf(':', 1) + 1)]),
  );
}

export const GREEK = table(`alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι
  kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π varpi:ϖ rho:ρ varrho:ϱ sigma:σ varsigma:ς tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ
  psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω`);

/** Symbols that are valid only in maths. */
export const MATH_SYMBOLS = table(`times:× pm:± mp:∓ cdot:· div:÷ leq:≤ le:≤ leqslant:≤ geq:≥ ge:≥ geqslant:≥ neq:≠ ne:≠
  approx:≈ sim:∼ simeq:≃ cong:≅ equiv:≡ propto:∝ ll:≪ gg:≫ lesssim:≲ gtrsim:≳ infty:∞ partial:∂ nabla:∇ sum:∑ prod:∏
  int:∫ in:∈ notin:∉ subset:⊂ subseteq:⊆ supset:⊃ cup:∪ cap:∩ emptyset:∅ forall:∀ exists:∃ neg:¬ wedge:∧ land:∧ vee:∨
  lor:∨ rightarrow:→ to:→ longrightarrow:→ leftarrow:← gets:← leftrightarrow:↔ Rightarrow:⇒ implies:⇒ Leftarrow:⇐
  Leftrightarrow:⇔ iff:⇔ mapsto:↦ uparrow:↑ downarrow:↓ circ:∘ bullet:• star:⋆ ast:* dagger:† ddagger:‡ oplus:⊕
  otimes:⊗ odot:⊙ perp:⊥ top:⊤ parallel:∥ angle:∠ langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ ell:ℓ hbar:ℏ
  prime:′ triangle:△ diamond:⋄ cdots:⋯ mid:| vert:| lvert:| rvert:| Vert:‖ lVert:‖ rVert:‖ lbrace:{ rbrace:} lbrack:[
  rbrack:] setminus:\\ backslash:\\ colon:: square:□ blacksquare:■ blacktriangle:▲ coloneqq:≔`);

/** Letters, after which TeX skips the space that ends their name. */
export const LETTERS = table('ss:ß ae:æ AE:Æ oe:œ OE:Œ o:ø O:Ø aa:å AA:Å l:ł L:Ł i:ı j:ȷ th:þ TH:Þ dh:ð DH:Ð dj:đ');

export const TEXT_SYMBOLS = table(`ldots:… dots:… textellipsis:… textendash:– textemdash:— S:§ P:¶ dag:† ddag:‡ pounds:£
  copyright:© textcopyright:© textregistered:® texttrademark:™ textdegree:° degree:° euro:€ texteuro:€ textmu:µ
  textpm:± texttimes:× textbullet:• textperthousand:‰ checkmark:✓ textless:< textgreater:> textbar:| slash:/
  textbackslash:\\ textasciitilde:~ textasciicircum:^ textunderscore:_ textdollar:$ textpercent:% textquotesingle:'
  textquotedbl:" textquoteleft:‘ textquoteright:’ textquotedblleft:“ textquotedblright:” glqq:„ grqq:“ glq:‚ grq:‘
  guillemotleft:« guillemotright:» flqq:« frqq:» LaTeX:LaTeX LaTeXe:LaTeX2e TeX:TeX BibTeX:BibTeX figurename:Figure
  figureautorefname:Figure tablename:Table eg:e.g. ie:i.e. etc:etc. vs:vs. cf:cf. arcsec:″ arcmin:′ sun:☉ onedot:.
  textonehalf:½ textonequarter:¼ textthreequarters:¾ textminus:− textcelsius:°C permil:‰ micron:µm degr:° earth:⊕
  varnothing:∅`);

/** The combining character of each accent command. */
export const ACCENTS = table(`':\u0301 \`:\u0300 ^:\u0302 ":\u0308 ~:\u0303 =:\u0304 .:\u0307 u:\u0306 v:\u030c H:\u030b
  c:\u0327 k:\u0328 r:\u030a d:\u0323 b:\u0331 hat:\u0302 widehat:\u0302 tilde:\u0303 widetilde:\u0303 bar:\u0304
  overline:\u0304 dot:\u0307 ddot:\u0308`);

export const SI_PREFIXES = table(
  'femto:f pico:p nano:n micro:µ milli:m centi:c deci:d hecto:h kilo:k mega:M giga:G tera:T peta:P',
);

export const SI_UNITS =
  table(`metre:m meter:m second:s gram:g kilogram:kg ampere:A kelvin:K mole:mol candela:cd hertz:Hz
  newton:N pascal:Pa joule:J watt:W coulomb:C volt:V farad:F ohm:Ω siemens:S tesla:T henry:H lumen:lm lux:lx gray:Gy
  sievert:Sv becquerel:Bq radian:rad steradian:sr celsius:°C degreeCelsius:°C degree:° percent:% minute:min hour:h
  day:d litre:L liter:L tonne:t electronvolt:eV decibel:dB angstrom:Å bar:bar barn:b byte:B bit:bit dalton:Da molar:M
  arcsecond:″ arcminute:′ um:µm us:µs squared:² cubed:³ per:/`);

export const SUPERSCRIPTS = table('0:⁰ 1:¹ 2:² 3:³ 4:⁴ 5:⁵ 6:⁶ 7:⁷ 8:⁸ 9:⁹ -:⁻ +:⁺');
export const SUBSCRIPTS = table('0:₀ 1:₁ 2:₂ 3:₃ 4:₄ 5:₅ 6:₆ 7:₇ 8:₈ 9:₉');

/** What babel's German `"` makes of the character after it. */
export const SHORTHANDS = table("a:ä o:ö u:ü A:Ä O:Ö U:Ü s:ß z:ß `:„ ':“ =:- ~:-");
