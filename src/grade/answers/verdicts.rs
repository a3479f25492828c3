//! Whether a chart gives the model's verdict in each run.
//!
//! A sentence with one of the model's words gives that verdict. The teacher is asked about any other
//! that is printed only when some verdict is right. The rest give no verdict.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::meanings::{Meanings, Question};
use super::printout::Printout;
use super::sentences::Sentences;
use super::vocabulary::{Vocabulary, without_synonyms};
use super::{Judgement, words};

/// Nobody is asked about a sentence that is longer than this.
const MAX_TERMS: usize = 40;
/// How many of its last lines are searched for what a chart meant as its answer.
const MAX_LINES: usize = 20;

type Verdicts = BTreeSet<usize>;

/// What one of a chart's sentences says.
#[derive(Default)]
struct Statement {
    /// Each term that is a verdict, and that verdict.
    affirms: Vec<(String, usize)>,
    denies: Vec<usize>,
    /// The verdicts that are right whenever it is printed.
    goes_with: Verdicts,
    /// What to ask, if it has words that are not understood.
    question: Option<Question>,
}

struct Judge<'a> {
    vocabulary: &'a Vocabulary,
    printout: &'a Printout<'a>,
    sentences: Sentences,
    statements: HashMap<usize, Statement>,
    /// Each set of verdicts that the model gives, and whether numbers come with it.
    cases: HashSet<(Verdicts, bool)>,
}

pub(super) fn judge(
    vocabulary: &Vocabulary,
    printout: &Printout,
    meanings: &Meanings,
) -> Vec<Judgement> {
    let runs = 0..printout.runs.len();
    if vocabulary.names.is_empty() {
        return vec![Judgement::Right; runs.len()];
    }
    let expected = |run: usize| &vocabulary.runs[printout.runs[run].number].0;
    let mut sentences = Sentences::new(printout);
    // In runs that all have one verdict, a right answer stays the same as a title does.
    if runs.clone().any(|run| expected(run) != expected(0)) {
        sentences.drop_wording(printout, |_| vocabulary.asks_again);
    }
    let case =
        |(own, has_numbers): &(Vec<usize>, bool)| (own.iter().copied().collect(), *has_numbers);
    let cases = vocabulary.runs.iter().map(case).collect();
    let mut judge = Judge { vocabulary, printout, sentences, statements: HashMap::new(), cases };
    judge.read_statements(meanings);
    // Runs that say the same and should say the same are judged once.
    let mut judged = HashMap::new();
    let judgement = |run: usize| {
        let said = Vec::from_iter(judge.sentences.runs[run].iter().map(|&(sentence, _)| sentence));
        let expected = &vocabulary.runs[printout.runs[run].number];
        judged.entry((said, expected)).or_insert_with(|| judge.run(run)).clone()
    };
    runs.map(judgement).collect()
}

impl Judge<'_> {
    fn expected(&self, run: usize) -> &[usize] {
        &self.vocabulary.runs[self.printout.runs[run].number].0
    }

    fn said(&self, run: usize) -> impl Iterator<Item = &Statement> + Clone {
        self.sentences.runs[run].iter().map(|(sentence, _)| &self.statements[sentence])
    }

    fn read_statements(&mut self, meanings: &Meanings) {
        let counts = self.sentences.counts();
        for (&sentence, counts) in &counts {
            let mut statement = self.read(meanings.apply(self.sentences.terms[sentence].clone()));
            let mut in_runs = counts.iter().map(|&(run, count)| {
                let mut times = BTreeMap::new();
                self.expected(run).iter().for_each(|&it| *times.entry(it).or_insert(0) += 1);
                times.retain(|_, times| !self.vocabulary.is_sequence || *times == count);
                Verdicts::from_iter(times.into_keys())
            });
            let first = in_runs.next().unwrap_or_default();
            statement.goes_with = in_runs.fold(first, |all, own| &all & &own);
            self.statements.insert(sentence, statement);
        }
        self.drop_constant_terms();

        let unknown = |sentence: &usize| {
            let Statement { affirms, .. } = &self.statements[sentence];
            let is_known =
                |term: &&String| affirms.iter().any(|(it, _)| it == self.vocabulary.key(term));
            Vec::from_iter(
                self.sentences.terms[*sentence].iter().filter(|it| !is_known(it)).cloned(),
            )
        };
        let useful = counts.keys().filter(|it| !self.statements[it].goes_with.is_empty());
        let useful = useful.filter(|&&it| self.sentences.terms[it].len() <= MAX_TERMS);
        let phrases = distinctive(useful.map(|sentence| (*sentence, unknown(sentence))).collect());
        let (choices, mut open, mut settled) = (self.vocabulary.choices(), Vec::new(), Vec::new());
        for (sentence, phrase) in phrases.into_iter().filter(|(_, phrase)| !phrase.is_empty()) {
            let run = counts[&sentence][0].0;
            let row = self.sentences.row(run, sentence);
            let question = Question::new(&phrase, self.printout, run, row, choices.clone());
            let is_the_models = phrase.iter().all(|term| self.vocabulary.verdict(term).is_some());
            match meanings.choice(&question) {
                Some(choice) if choice == choices.len() => {}
                None if !is_the_models => open.push((sentence, question)),
                _ => settled.push(sentence),
            }
        }
        // `lulus` is understood, but it is in every run until `tidak lulus` is understood too.
        let waiting = settled.into_iter().filter_map(|it| Some((it, open.first()?.1.clone())));
        for (sentence, question) in waiting.chain(open.clone()) {
            self.statements.entry(sentence).or_default().question = Some(question);
        }
    }

    fn read(&self, terms: Vec<String>) -> Statement {
        let (vocabulary, mut statement) = (self.vocabulary, Statement::default());
        let terms = vocabulary.divide(terms);
        let is_either_or =
            vocabulary.names.len() == 2 && self.cases.iter().all(|it| it.0.len() == 1);
        for term in &terms {
            let key = vocabulary.key(term).to_owned();
            match (vocabulary.verdict(term), vocabulary.verdict(&words::opposite(term))) {
                (Some(verdict), _) => statement.affirms.push((key, verdict)),
                // Of two verdicts, `not even` is the other one.
                (None, Some(denied)) if is_either_or => statement.affirms.push((key, 1 - denied)),
                (None, Some(denied)) => statement.denies.push(denied),
                (None, None) => {}
            }
        }
        if let Some((verdict, wording)) = &vocabulary.unmarked
            && statement.affirms.is_empty()
            && let Some(term) = terms.iter().find(|term| wording.contains(term))
        {
            statement.affirms.push((vocabulary.key(term).into(), *verdict));
        }
        statement
    }

    /// A verdict's word that a chart prints whatever the verdict is wording, as in `Prime? false`.
    fn drop_constant_terms(&mut self) {
        let runs = 0..self.printout.runs.len();
        let first = runs.clone().take(1).flat_map(|run| self.said(run)).flat_map(|it| &it.affirms);
        let constant =
            Vec::from_iter(first.cloned().collect::<BTreeSet<_>>().into_iter().filter(|term| {
                runs.clone().all(|run| self.said(run).any(|it| it.affirms.contains(term)))
                    && runs.clone().any(|run| !self.expected(run).contains(&term.1))
            }));
        for statement in self.statements.values_mut() {
            for term in &constant {
                let position = statement.affirms.iter().position(|own| own == term);
                position.map(|position| statement.affirms.remove(position));
            }
        }
    }

    fn run(&self, run: usize) -> Judgement {
        let (expected, names) = (self.expected(run), &self.vocabulary.names);
        let affirmed = self.said(run).flat_map(|it| &it.affirms);
        let given = without_synonyms(affirmed.map(|(term, verdict)| (term.as_str(), *verdict)));
        let questions = |lacking: &dyn Fn(&usize) -> bool| {
            let helpful = self.said(run).filter(|it| it.goes_with.iter().any(lacking));
            Vec::from_iter(helpful.filter_map(|it| Some((it.question.clone()?, &it.goes_with))))
        };
        let open = questions(&|verdict| !given.contains(verdict));
        let supposed = Verdicts::from_iter(open.iter().flat_map(|(_, own)| own.iter().copied()));
        let doubt = || Judgement::Doubtful(open.iter().map(|(it, _)| it.clone()).collect());

        if let Some(denied) =
            self.said(run).flat_map(|it| &it.denies).find(|it| expected.contains(it))
        {
            return Judgement::wrong(
                format!("The answer is “{}”, and it says the opposite.", names[*denied]),
                true,
            );
        }
        if self.vocabulary.is_sequence {
            let is_understood = |it: &usize| given.contains(it) || !supposed.contains(it);
            let understood = Vec::from_iter(expected.iter().copied().filter(is_understood));
            return match () {
                _ if given == expected => Judgement::Right,
                // There is no other verdict to mistake it for, so any words will do.
                _ if given == understood && names.len() == 1 => Judgement::Right,
                _ if given == understood => doubt(),
                _ => self.out_of_step(expected, &given),
            };
        }
        let given = Verdicts::from_iter(given.iter().copied());
        match given.iter().find(|verdict| !expected.contains(verdict)) {
            Some(&rival) => self.rival(expected, &given, rival),
            None if self.is_enough(run, &given) => Judgement::Right,
            None if !open.is_empty() && self.is_enough(run, &(&given | &supposed)) => doubt(),
            None => self.missing(run),
        }
    }

    /// Whether these verdicts leave no other case. `distinction` need not come with `passed`, and
    /// where the model has no number to give, any words will do for `not found`.
    fn is_enough(&self, run: usize, given: &Verdicts) -> bool {
        let (expected, has_numbers) = &self.vocabulary.runs[self.printout.runs[run].number];
        let mut possible =
            self.cases.iter().filter(|it| it.1 == *has_numbers && it.0.is_superset(given));
        let says_something = *has_numbers || expected.is_empty() || self.said(run).next().is_some();
        says_something && possible.all(|(case, _)| expected.iter().all(|it| case.contains(it)))
    }

    fn rival(&self, expected: &[usize], given: &Verdicts, rival: usize) -> Judgement {
        let (answer, rival) = (self.vocabulary.name(expected), &self.vocabulary.names[rival]);
        let message = match given.iter().any(|verdict| expected.contains(verdict)) {
            _ if expected.is_empty() => format!("It says “{rival}”, and here it must not."),
            true => format!("The answer is “{answer}”, and it says “{rival}” as well."),
            false => format!("The answer is “{answer}”, but it says “{rival}”."),
        };
        Judgement::wrong(message, true)
    }

    fn missing(&self, run: usize) -> Judgement {
        let (expected, lines) = (self.expected(run), &self.printout.lines[run]);
        let answer = self.vocabulary.name(expected);
        // A line that is printed for every input is wording, but the student took it for an answer.
        let is_silent = self.said(run).all(|it| it.affirms.is_empty());
        let named = lines.iter().rev().take(MAX_LINES).filter(|_| is_silent);
        let mut named = named.map(|line| self.read(words::of_line(line.text)).affirms);
        match named.find(|affirms| affirms.len() == 1).map(|affirms| affirms[0].1) {
            Some(verdict) if expected.contains(&verdict) => {
                let message =
                    format!("It says “{answer}” for every input, even where that is wrong.");
                return Judgement::wrong(message, false);
            }
            Some(rival) => return self.rival(expected, &Verdicts::new(), rival),
            None => {}
        }
        let unreliable = self.sentences.runs[run]
            .iter()
            .rfind(|(it, _)| self.statements[it].goes_with.is_empty());
        let Some(&(sentence, row)) = unreliable else {
            return Judgement::wrong(
                format!("The answer is “{answer}”, and that is missing."),
                true,
            );
        };
        let uses = |other: &usize| self.sentences.runs[*other].iter().any(|it| it.0 == sentence);
        let (alike, unlike): (Vec<usize>, Vec<usize>) = (0..self.printout.runs.len())
            .filter(uses)
            .partition(|&other| self.expected(other) == expected);
        let other = unlike
            .first()
            .map_or(String::new(), |&other| self.vocabulary.name(self.expected(other)));
        let line = crate::base::words::shorten(lines[row].text.trim(), 80);
        let message = format!(
            "The answer is “{answer}”. It says “{line}”, as it does when the answer is “{other}”."
        );
        Judgement::wrong(message, alike.len() <= unlike.len())
    }

    fn out_of_step(&self, expected: &[usize], given: &[usize]) -> Judgement {
        let same = expected.iter().zip(given).take_while(|(one, other)| one == other).count();
        let [wanted, said] =
            [expected, given].map(|all| all.get(same).map(|&it| &self.vocabulary.names[it]));
        let place = format!("Word {} of the answer", same + 1);
        let message = match (wanted, said) {
            (Some(wanted), Some(said)) => format!("{place} is “{wanted}”, but it says “{said}”."),
            (Some(wanted), None) => format!("{place} is “{wanted}”, and that is missing."),
            (None, said) => {
                format!("It says “{}” after the answer has ended.", said.map_or("", |it| it))
            }
        };
        Judgement::wrong(message, true)
    }
}

/// Without the terms that all the phrases share, unless one has no others. So `il numero è pari` and
/// a bare `pari` are one question.
fn distinctive(mut phrases: Vec<(usize, Vec<String>)>) -> Vec<(usize, Vec<String>)> {
    let first = phrases.first().map_or(Vec::new(), |(_, phrase)| phrase.clone());
    let shared =
        Vec::from_iter(first.iter().filter(|it| phrases.iter().all(|(_, own)| own.contains(it))));
    if phrases.iter().all(|(_, own)| own.iter().any(|term| !shared.contains(&term))) {
        phrases.iter_mut().for_each(|(_, own)| own.retain(|term| !shared.contains(&term)));
    }
    phrases
}
