/** Commands of text and maths that every LaTeX document has, whatever its packages. */
export const KERNEL_COMMANDS: ReadonlySet<string> = new Set(
  `emph textbf textit texttt textsc textsf textrm textsuperscript textsubscript ref cite ldots dots cdots ensuremath mbox
  textbackslash textasciitilde textasciicircum textless textgreater textbar textdegree textendash textemdash textmu
  mathrm mathbf mathit mathsf mathtt mathcal frac sqrt hat bar tilde vec dot overline left right log ln exp sin cos tan
  min max sum prod int partial nabla infty times cdot pm mp leq geq le ge neq ll gg approx sim simeq propto in to
  rightarrow leftarrow uparrow downarrow circ odot star ast prime ell langle rangle perp parallel
  alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau upsilon
  phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega`.split(/\s+/),
);
