//! The stable name of each kind of mistake.

/// A kind of mistake. It prints in kebab case, and scripts may rely on that name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    // Reading a file.
    Encoding,
    Yaml,
    Xml,
    Untranslated,
    UnknownKey,
    RepeatedKey,
    MisplacedKey,
    MissingPart,
    WrongShape,
    Syntax,
    Quotes,
    CutByComment,
    Slip,
    UnseenCaption,

    // Joining the blocks.
    UnknownLabel,
    RepeatedLabel,
    CirclingJumps,
    MisplacedStep,

    // Checking a chart. A run can meet some of these too.
    UnknownVariable,
    UnknownFunction,
    ArgumentCount,
    UnsetVariable,
    MissingReturn,
    WrongType,
    Todo,
    UnusedValue,
    Unreachable,
    EndlessLoop,
    UnchangingCondition,
    ConstantCondition,
    ChangedCounter,
    LiteralBraces,
    SimilarNames,
    HiddenVariable,
    DroppedResult,
    JoinedComparisons,
    BareAlternative,
    RealEquality,

    // Running a chart.
    BadValue,
    BadIndex,
    DivisionByZero,
    Overflow,
    FalseAssertion,
    InputEnded,
    NoDomain,
    BrokenRule,

    // Limits.
    FileSizeLimit,
    StepDepthLimit,
    ExpressionDepthLimit,
    ListDepthLimit,
    CallLimit,
    InputLimit,
    MemoryLimit,
    OutputLimit,
    StepLimit,

    // Later kinds come last, so that each released one keeps its number.
    UnknownField,
    UnknownType,
    ChangedConstant,
    RepeatedName,
    BadReference,
    CoveredCase,
    DeclaredType,
    SharedReference,
    SharedRecord,
    BadFile,
    FileLimit,
    PictureLimit,
    DifferentArtifact,
    Drawing,
    Reading,
    DiagramChoice,
    DecimalComma,
    BadStep,
}
