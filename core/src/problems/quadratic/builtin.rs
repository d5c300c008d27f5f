//! Quadratic models as the programs know them: files, options, defaults and limits.

use super::generate::generator;
use super::rows::announced;
use super::{Form, Quadratic, plain::Plain, read::read};
use crate::problems::{Builtin, Facts, Family, Instances, Options, Referee, Start};
use crate::search::{Variant, Walk};
use crate::text::Lines;
use crate::{Problem, Result};

const OPTIONS: &[&str] = &["method", "edges"];

pub(in crate::problems) const MAXCUT: Facts = Facts {
    is_telltale: |line| announced(line) == Some(Form::MaxCut),
    is_optimised: true,
    maximises: true,
    ..Facts::new("graphs", OPTIONS, |options| generator(Form::MaxCut, options))
};

pub(in crate::problems) const QUBO: Facts = Facts {
    is_telltale: |line| announced(line) == Some(Form::Qubo),
    is_optimised: true,
    ..Facts::new("QUBOs", OPTIONS, |options| generator(Form::Qubo, options))
};

pub(in crate::problems) const ISING: Facts = Facts {
    is_telltale: |line| announced(line) == Some(Form::Ising),
    is_optimised: true,
    ..Facts::new("Ising models", OPTIONS, |options| generator(Form::Ising, options))
};

impl Builtin for Quadratic {
    const WALK: Walk = Walk::clamped(10);

    fn size_limit(&self, climb: Variant) -> Option<(usize, &str, &str)> {
        let most = match climb {
            Variant::Stochastic => 100_000,
            Variant::Steepest => 200_000,
            Variant::FirstChoice => return None,
        };
        Some((most, "variables", "anneal"))
    }
}

impl Instances for Quadratic {
    fn read(lines: &mut Lines, family: Family, _: &Options) -> Result<Option<Self>> {
        let form = match family {
            Family::MaxCut => Form::MaxCut,
            Family::Ising => Form::Ising,
            _ => Form::Qubo,
        };
        Ok(read(lines, form)?.map(|model| Self::of(model.into())))
    }

    fn built(&self, start: Start) -> Option<Vec<u32>> {
        (start == Start::Ordered).then(|| vec![0; self.size()])
    }

    fn referee(self) -> Box<dyn Referee> {
        Box::new(Plain(self.model))
    }
}
