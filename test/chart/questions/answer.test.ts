import { describe, expect, test } from 'vitest';
import { answerFromChart } from '../../../src/chart/questions/answer';
import type { Chart } from '../../../src/chart/types';
import { chartOf } from './charts';

const harvest = chartOf(
  `Country | Harvest in million U.S. dollars
   Total | 150
   China | 60
   United States | 40
   New Zealand* | 25
   Peru | 15
   Bosnia and Herzegovina | 10`,
  { horizontal: true },
);
const pets = chartOf(`Year | Cats | Dogs | Fish
  2016 | 10 | 14 | 3
  2017 | 12 | 13 | 3
  2018 | 19 | 11 | 4
  2019 | 17 | 9 | 6`);
const quarters = chartOf(`Quarter | Average debt ratio
  Q3 '19 | 0.5
  Q4 '19 | 0.75
  Q1 '20 | -0.25
  Q2 '20 | 1200.5`);
const poll = chartOf(
  `Reply | Share
   Strongly agree | 20
   Agree | 45
   Disagree | 30
   Don't know | 5`,
  { kind: 'pie' },
);

function answers(chart: Chart, cases: readonly (readonly [question: string, answer: string | null])[]): void {
  test.each(cases)('%s %s', (question, answer) => expect(answerFromChart(chart, question).answer).toBe(answer));
}

describe('looking up', () => {
  answers(harvest, [
    ["What was China's harvest in U.S. dollars?", '60'],
    ['How much did the US harvest?', '40'],
    ['What did Chinese growers earn?', '60'],
    ['What is the value for Bosnia?', '10'],
    ['What is the value of the bottom bar?', '10'],
    ['What is the label of the x-axis?', 'Harvest in million U.S. dollars'],
  ]);
  answers(pets, [
    ['How many dogs were there in 2018?', '11'],
    ['What is the highest value of the orange bars?', '14'],
    ['What is the rightmost green value?', '6'],
  ]);
  answers(quarters, [
    ['What was the average debt ratio in the first quarter of 2020?', '-0.25'],
    ['What was the debt ratio in Q4 2019?', '0.75'],
  ]);
  answers(poll, [
    ['What percentage agree?', '45'],
    ['What percentage strongly agree?', '20'],
    ['What share is DK?', '5'],
  ]);
  answers(chartOf('Country | Harvest\n Ne therlands | 1\n Switzer1and | 2\n SouthAfrica | 3\n Argentlna | 4'), [
    ['What is the harvest of the Netherlands?', '1'],
    ['What is the harvest of Switzerland?', '2'],
    ['What is the harvest of South Africa?', '3'],
    ['What is the harvest of Argentina?', '4'],
  ]);
  answers(chartOf('Batch size | Adam | SGD\n 2 | 70.5 | 60\n 8 | 80 | 75\n 32 | 78 | 79'), [
    ['What does Adam reach at batch size 8?', '80'],
    ['At which batch size is SGD better than Adam?', '32'],
    ['What is the sum of the top 2 values of Adam?', '158'],
  ]);
});

describe('words that a label shares', () => {
  answers(chartOf('Vessel | Open | With lid\n Paper cup | 12 | 17\n Steel tumbler | 52 | 102'), [
    ['How long does the paper cup last without a lid?', '12'],
    ['How long does the paper cup last with a lid?', '17'],
    ['Which cup is warmest with a lid?', 'Steel tumbler'],
    ['Which cup is prettiest with a lid?', null],
  ]);
});

describe('calculating', () => {
  answers(harvest, [
    ['What is the sum of Peru and Bosnia and Herzegovina?', '25'],
    ['What is the ratio of China to the United States?', '1.5'],
    ['How much higher is China than Peru?', '45'],
    ['How many times larger is China than Peru?', '4'],
    ['What is the diffrence between the two smallest bars?', '5'],
    ['What is the average of all except Total?', '30'],
    ['What is China minus the sum of Peru and New Zealand?', '20'],
  ]);
  answers(pets, [
    ['What is the median of cats?', '14.5'],
    ['What is the sum of the first three years of fish?', '10'],
    ['What is the mode of fish?', '3'],
    ['What is the total in 2016?', '27'],
    ['What is the sum of cats and dogs in 2018 and 2019?', '56'],
    ['What is the average of dogs from 2016 to 2018?', '12.67'],
    ['What is the difference between cats and dogs in 2019?', '8'],
    ['What is the difference between the highest and the lowest blue bar?', '9'],
    ['What is the largest gap between cats and fish?', '15'],
    ['What is the percentage change in cats from 2016 to 2018?', '90'],
    ['How much did cats increase in 2018?', '7'],
    ['What is the product of the second and third largest dogs values?', '143'],
  ]);
  answers(poll, [['What percentage agree or strongly agree?', '65']]);
});

describe('naming and counting', () => {
  answers(harvest, [
    ['Which country has the largest harvest?', 'China'],
    ['What was the second largest producer?', 'United States'],
    ['Which two countries harvest least?', '[Bosnia and Herzegovina, Peru]'],
    ['Which country harvested 25 million?', 'New Zealand'],
    ['How many bars are below 30?', '3'],
  ]);
  answers(pets, [
    ['When did cats peak?', '2018'],
    ['In which year did cats see the biggest increase?', '2018'],
    ['In which year is the gap between cats and dogs smallest?', '2017'],
    ['What was the most common pet in 2016?', 'Dogs'],
    ['When did cats exceed dogs?', '2018'],
    ['In how many years are dogs higher than cats?', '2'],
    ['What does the green bar represent?', 'Fish'],
    ['How many colours are there?', '3'],
  ]);
  answers(poll, [
    ['What colour is the largest slice?', 'orange'],
    ["Which colour represents Don't know?", 'navy blue'],
    ['What does the dark blue slice show?', "Don't know"],
  ]);
});

describe('yes or no', () => {
  answers(poll, [
    ['Is the sum of the two smallest slices greater than the largest?', 'No'],
    ['Is Disagree 30?', 'Yes'],
    ['Is Agree the largest slice?', 'Yes'],
  ]);
  answers(pets, [
    ['Are cats always higher than fish?', 'Yes'],
    ['Are cats always higher than dogs?', 'No'],
    ['Do dogs increase or decrease?', 'decreasing'],
  ]);
});

describe('what the table cannot answer', () => {
  answers(harvest, [
    ['What is the capital of France?', null],
    ['What is the value of Narnia?', null],
    ['What is the difference between China and Narnia?', null],
    ['What is the sum of China and Narnia?', null],
    ['What is the ratio of China to Narnia?', null],
    ['What is the sum of Mordor and Narnia?', null],
    ['Is Narnia above 20?', null],
    ['What is the standard deviation of the values?', null],
    ['Why is China the largest?', null],
  ]);
  answers(pets, [
    ['How many cats were there in 1999?', null],
    ['How many lizards were there in 2018?', null],
    ['What is the highest purple bar?', null],
    ['sum of '.repeat(60), null],
    ['', null],
  ]);
  answers(chartOf('x | y\n | 9\n Only Spanish | 2\n Both | 4'), [
    ['Which is the largest?', null],
    ['What share is only Catalan?', null],
  ]);
  answers(chartOf('x | y\n Alpha | 1\n Beta | 0'), [['What is the ratio of Alpha to Beta?', null]]);
});

describe('on a numeric axis', () => {
  const line = (points: [number, number][], scale: 'linear' | 'log' = 'linear'): Chart =>
    chartOf('x | y', {
      kind: 'line',
      x: { label: 'Step', scale },
      y: { label: 'Loss', scale },
      series: [{ name: null, points }],
    });
  answers(
    line([
      [0, 9],
      [40, 5],
      [100, 2],
    ]),
    [
      ['What is the loss at step 40?', '5'],
      ['What is the loss at step 60?', '4'],
      ['What is the loss at step 500?', null],
      ['At which step is the loss best?', '100'],
      ['When does the loss fall below 6?', '40'],
      ['Does the loss decrease?', 'Yes'],
    ],
  );
  answers(
    line(
      [
        [1, 1],
        [100, 10_000],
      ],
      'log',
    ),
    [['What is the loss at step 10?', '100']],
  );
  answers(
    {
      ...line([
        [2017.54, 1],
        [2018.52, 2],
        [2019.55, 3],
      ]),
      source: 'bitmap',
    },
    [['What was the loss in 2019?', '3']],
  );
});

test('panels are told apart by their titles', () => {
  const panels = ['Spring', 'Autumn'].flatMap(
    (title, index) => chartOf(`x | y\n Oak | ${index + 1}\n Elm | 9`, { title }).panels,
  );
  expect(answerFromChart({ ...pets, panels }, 'What is Oak in Autumn?').answer).toBe('2');
});

test('the working shows each step, and owns up to measured values and assumptions', () => {
  expect(
    answerFromChart({ ...pets, source: 'bitmap' }, 'What is the ratio of the highest cats to the lowest fish?').working,
  ).toBe(
    [
      'Highest: Cats, 2018 = 19',
      'Lowest: Fish, 2016 = 3; Fish, 2017 = 3',
      '19 ÷ 3 = 6.333',
      'The values were read from a bitmap and are approximate.',
    ].join('\n'),
  );
  expect(answerFromChart(pets, 'How many cats are there?').working).toMatch(
    /does not say which.*\nLatest: Cats, 2019 = 17/,
  );
});

describe('panels of different quantities', () => {
  const panelOf = (label: string, rows: string) => {
    const panel = chartOf(`Method | ${label}\n${rows}`).panels[0]!;
    return { ...panel, y: { ...panel.y, label }, series: panel.series.map((one) => ({ ...one, name: null })) };
  };
  const panels = [panelOf('Mean accuracy', 'Adam | 0.9\nSGD | 0.7'), panelOf('Mean loss', 'Adam | 12\nSGD | 31')];
  answers({ ...pets, panels }, [
    ['What is the highest accuracy?', '0.9'],
    ['What is the lowest loss?', '12'],
    ['What is the loss of SGD?', '31'],
    ['Which method has the highest accuracy?', 'Adam'],
  ]);
  const sharing = [panels[0]!, { ...panelOf('', 'Adam | 0.95\nSGD | 0.6'), title: 'Large' }];
  answers({ ...pets, panels: sharing }, [['What is the highest mean accuracy?', '0.95']]);
});
