//! Draws a line chart. Only this file knows the plotting library.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use foothill_core::text::printable;
use kuva::plot::legend::{LegendEntry, LegendPosition, LegendShape};
use kuva::plot::{BandPlot, LinePlot, LineStyle, MarkerShape, ScatterPlot};
use kuva::render::layout::{Layout, TickFormat};
use kuva::render::plots::Plot;

use crate::words::clip;
use crate::words::whole;

/// Okabe and Ito's palette, which colour-blind readers can tell apart, less the yellow that white
/// paper swallows.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// More lines than this cannot be told apart.
const MAX_LINES: usize = 10;
const MAX_MARKED_POINTS: usize = 45;
const WIDTH: f64 = 560.0;

pub fn colour(style: usize) -> &'static str {
    COLOURS[style % COLOURS.len()]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// From 0 to 1, shown as a percentage.
    Share,
    Linear,
    Log,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<(f64, f64)>,
}

pub struct Line {
    pub name: String,
    pub style: usize,
    pub points: Vec<Point>,
}

pub struct Chart<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub x: (&'a str, Scale),
    pub y: (&'a str, Scale),
    pub lines: Vec<Line>,
}

impl Chart<'_> {
    /// The chart as SVG, unless it has no points.
    pub fn draw(mut self) -> Option<String> {
        for line in &mut self.lines {
            let fits = |scale, value: f64| scale != Scale::Log || value > 0.0;
            line.points.retain(|point| fits(self.x.1, point.x) && fits(self.y.1, point.y));
        }
        self.lines.retain(|line| !line.points.is_empty());
        let mut subtitle = clip(self.subtitle, 56);
        if self.lines.len() > MAX_LINES {
            subtitle += &format!(", the first {MAX_LINES} of {} rows", self.lines.len());
            self.lines.truncate(MAX_LINES);
        }
        // So the legend has one order throughout, and a solid line lies under the dashed ones.
        self.lines.sort_by_key(|line| line.style);
        let height = 420.0 + 18.0 * self.lines.len() as f64;
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let x = Axis::over(self.x.1, points().map(|point| point.x), false)?;
        let y = Axis::over(
            self.y.1,
            points().map(|point| point.interval.map_or(point.y, |(_, high)| high)),
            true,
        )?;

        let plots: Vec<_> = self
            .lines
            .iter()
            .rev()
            .flat_map(Line::band)
            .chain(self.lines.iter().flat_map(Line::plots))
            .collect();
        let mut layout = Layout::auto_from_plots(&plots)
            .with_title(self.title)
            .with_subtitle(literal(&subtitle))
            .with_x_label(literal(self.x.0))
            .with_y_label(self.y.0)
            .with_width(WIDTH)
            .with_height(height)
            .with_legend_position(LegendPosition::OutsideBottomLeft)
            .with_legend_entries(self.lines.iter().map(Line::entry).collect())
            .with_legend_box(false)
            .with_force_margins(88.0, 36.0)
            .with_x_axis_min(x.least)
            .with_x_axis_max(x.most)
            .with_x_tick_format(ticks(self.x.1))
            .with_y_axis_min(y.least)
            .with_y_axis_max(y.most)
            .with_y_tick_format(ticks(self.y.1));
        (layout.log_x, layout.log_y) = (self.x.1 == Scale::Log, self.y.1 == Scale::Log);
        (layout.x_tick_step, layout.y_tick_step) = (x.step, y.step);
        let svg = kuva::render_to_svg(plots, layout);
        // The library gives no view box, so a page could not scale the plot, and the same ids to each.
        let ids = format!("clip-{:x}-", FixedState::default().hash_one(&svg));
        Some(
            svg.replacen("<svg ", &format!(r#"<svg viewBox="0 0 {WIDTH} {height}" "#), 1)
                .replace("kuva-clip-", &ids),
        )
    }
}

impl Line {
    /// Dashes differ too, so that lines which coincide both show, and survive a grey printer.
    fn dashes(&self) -> String {
        ["1 0", "9 4", "3 3", "9 3 2 3"][self.style % 4].into()
    }

    fn entry(&self) -> LegendEntry {
        let (label, color) = (literal(&self.name), colour(self.style).into());
        LegendEntry { label, color, shape: LegendShape::Line, dasharray: Some(self.dashes()) }
    }

    fn band(&self) -> Option<Plot> {
        let (low, high): (Vec<_>, Vec<_>) = self
            .points
            .iter()
            .map(|point| point.interval)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .unzip();
        let band = BandPlot::new(self.points.iter().map(|point| point.x), low, high);
        Some(Plot::Band(band.with_color(colour(self.style)).with_opacity(0.15)))
    }

    fn plots(&self) -> impl Iterator<Item = Plot> {
        let (xy, colour) = (self.points.iter().map(|point| (point.x, point.y)), colour(self.style));
        let mut line = LinePlot::new()
            .with_data(xy.clone())
            .with_color(colour)
            .with_line_style(LineStyle::Custom(self.dashes()));
        if let [Point { interval: Some((low, high)), y, .. }] = self.points[..] {
            line = line.with_y_err_asymmetric([(y - low, high - y)]);
        }
        let shape =
            [MarkerShape::Square, MarkerShape::Circle, MarkerShape::Triangle, MarkerShape::Diamond]
                [self.style % 4];
        let marks =
            ScatterPlot::new().with_data(xy).with_color(colour).with_size(3.2).with_marker(shape);
        let marks = (self.points.len() <= MAX_MARKED_POINTS).then_some(Plot::Scatter(marks));
        [Plot::Line(line.with_stroke_width(2.0))].into_iter().chain(marks)
    }
}

struct Axis {
    least: f64,
    most: f64,
    step: Option<f64>,
}

impl Axis {
    /// Round bounds around `values`, with a little room so that no line runs along the frame.
    fn over(scale: Scale, values: impl Iterator<Item = f64>, from_zero: bool) -> Option<Self> {
        let (least, most) =
            values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        if scale == Scale::Log {
            return Some(Self {
                least: least / 1.3,
                most: (most * 1.3).max(least * 5.0),
                step: None,
            });
        }
        let least = if from_zero { least.min(0.0) } else { least };
        let smallest_span = if scale == Scale::Share && most == 0.0 {
            1.0
        } else if scale != Scale::Share && most.fract() == 0.0 && least.fract() == 0.0 {
            6.0
        } else {
            0.0
        };
        let rough = (most - least).max(smallest_span).max(most.abs() * 1e-3).max(1e-12) / 8.0;
        let unit = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|steps| steps * unit >= rough).unwrap_or(10.0) * unit;
        let (least, most) = ((least / step).floor() * step, (most / step).ceil() * step);
        Some(Self {
            least: least - 0.12 * step,
            most: most.max(least + step) + 0.12 * step,
            step: Some(step),
        })
    }
}

fn ticks(scale: Scale) -> TickFormat {
    let number = |value: f64| match (value * 1e9).round() / 1e9 + 0.0 {
        _ if value.abs() >= 1e7 || (value.abs() < 1e-4 && value.abs() > 1e-15) => {
            format!("{value:.1e}").replace(".0e", "e")
        }
        value @ 1000.0.. if value.fract() == 0.0 => whole(value as u64),
        value => value.to_string(),
    };
    TickFormat::Custom(Arc::new(move |value| {
        if scale == Scale::Share { number(100.0 * value) + "%" } else { number(value) }
    }))
}

/// The library reads `$…$` as mathematics.
fn literal(text: &str) -> String {
    printable(text).replace('$', "\\$")
}
