//! Precedence, spans and depth.

use crate::base::{Code, Limits};
use crate::syntax::{Expr, ExprKind, parse_expression};

/// The expression with brackets around each operator and its operands.
fn shape(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Unary { operator, operand } => {
            format!("({} {})", operator.spelling, shape(operand))
        }
        ExprKind::Chain { first, rest } => {
            let rest =
                rest.iter().map(|it| format!(" {} {}", it.operator.spelling, shape(&it.operand)));
            format!("({}{})", shape(first), rest.collect::<String>())
        }
        _ => expr.to_string(),
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(shape(&parse_expression(text, &Limits::default()).unwrap()), expected);
}

#[test]
fn each_level_binds_more_tightly_than_the_one_before() {
    check(
        "a or b and not c == d & e + f * -g ^ h",
        "(a or (b and (not (c == (d & (e + (f * (- (g ^ h)))))))))",
    );
    check("a ** b × c - d & e ≠ f && g || h", "(((((((a ** b) × c) - d) & e) ≠ f) && g) || h)");
    check("!a and b", "((! a) and b)");
}

#[test]
fn operators_of_one_level_make_one_run() {
    check("a - b + c * d / e div f % g", "(a - b + (c * d / e div f % g))");
    check("1 <= n < 3 NOT  In x", "(1 <= n < 3 not in x)");
}

#[test]
fn a_power_groups_to_the_right() {
    check("2 ^ 3 ^ 2", "(2 ^ (3 ^ 2))");
    check("-2 ^ 2", "(- (2 ^ 2))");
    check("2 ^ -x * 3", "((2 ^ (- x)) * 3)");
}

#[test]
fn a_word_is_an_operator_only_when_it_is_whole() {
    check("order or android and notes in inner", "(order or (android and (notes in inner)))");
    check("div(a, b) DIV (c) mod mod(1, 2)", "(div(a, b) div (c) mod mod(1, 2))");
    check("step + to + end + größe + 数", "(step + to + end + größe + 数)");
}

#[test]
fn an_arrow_in_an_expression_is_less_than_and_minus() {
    check("a<-1", "(a < (- 1))");
}

#[test]
fn literals_and_indexes() {
    check("[1, 2.5, .5, 1e3, TRUE, [], f(),]", "[1, 2.5, 0.5, 1000.0, true, [], f()]");
    check(r#"['it\'s', “a"b”, "\t\\"]"#, r#"["it's", "a\"b", "\t\\"]"#);
    check("-g[r, c][0]", "(- g[r, c][0])");
    check("g[0][r, c].f[1, 2, 3]", "g[0][r, c].f[1, 2, 3]");
}

#[test]
fn each_part_has_the_span_of_its_own_text() {
    let text = " é + f (a[1][2], -(b)) ";
    let expr = parse_expression(text, &Limits::default()).unwrap();
    let parts: Vec<_> = expr.walk().map(|part| &text[part.span.start..part.span.end]).collect();
    let call = "f (a[1][2], -(b))";
    assert_eq!(parts, [text.trim(), "é", call, "a[1][2]", "a", "1", "2", "-(b)", "(b)", "b"]);
}

#[test]
fn each_way_of_nesting_counts_towards_the_depth() {
    let limits = Limits { expression_depth: 3, ..Limits::default() };
    let ways =
        [("(", ")"), ("[", "]"), ("f(", ")"), ("a[", "]"), ("-", ""), ("2^", ""), ("(1+", ")")];
    for (open, close) in ways {
        let nested = |n| parse_expression(&(open.repeat(n) + "1" + &close.repeat(n)), &limits);
        assert!(nested(3).is_ok(), "{open}");
        assert_eq!(nested(4).unwrap_err().code, Code::ExpressionDepthLimit, "{open}");
    }
}
