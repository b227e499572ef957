const QUANTITIES = 'mass colour price volume height speed density warmth sweetness age width weight'.split(' ');

export function captionOf(subject: string, index: number): string {
  return `Measured ${QUANTITIES[index]} of the ${subject} over one season.`;
}

/** A paper of up to twelve figures, each with a caption, a graphic named after its quantity, and a mention. */
export function paperSource(subject: string, figures: number): string {
  const sections = QUANTITIES.slice(0, figures).map(
    (quantity, index) => String.raw`
We then recorded ${quantity} daily. Figure~\ref{fig:${quantity}} shows how ${quantity} changed in our ${subject}.

\begin{figure}
  \includegraphics{${quantity}}
  \caption{${captionOf(subject, index)}}
  \label{fig:${quantity}}
\end{figure}
`,
  );
  return String.raw`\documentclass{article}
\title{On ${subject}}
\begin{document}
${sections.join('')}
\end{document}
`;
}
