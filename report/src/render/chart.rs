//! Draws a line chart, with its legend and remarks below it.

use std::sync::Arc;

use foothill_core::text::printable;
use kuva::plot::{BandPlot, LinePlot, LineStyle, ScatterPlot};
use kuva::render::layout::{Layout, TickFormat};
use kuva::render::plots::Plot;
use maud::{Markup, PreEscaped, html};

use super::axis::{Axis, LARGEST, Ruler};
use super::style::{FONT, WIDTH, colour, is_solid, pattern};
use crate::words::{clip, fingerprint, wrap};

/// More lines than this cannot be told apart.
const MAX_LINES: usize = 21;
/// More lines or names than this get no bands, which would hide them.
const MAX_BANDS: usize = 9;
/// A line with more points than this is a curve, and only some of them get markers.
const MAX_MARKED_POINTS: usize = 45;
const HEIGHT: f64 = 370.0;
/// The margins of the plot itself, and the place of its lower edge.
const LEFT: f64 = 92.0;
const RIGHT: f64 = 32.0;
const BOTTOM: f64 = 315.0;
/// The text below the chart: its margin, the height of a line and the width of a character.
const MARGIN: f64 = 12.0;
const LINE_HEIGHT: f64 = 17.0;
const CHARACTER: f64 = 6.9;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub band: Option<(f64, f64)>,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, band: None }
    }
}

pub struct Line {
    pub name: String,
    pub style: usize,
    pub points: Vec<Point>,
}

pub struct Chart<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    /// A value that the horizontal axis must reach, even if no line does.
    pub x_end: Option<f64>,
    /// What stands at 0, 1, 2 and so on along it, if it has names for numbers. No line joins those.
    pub x_names: &'a [String],
    /// In the order of the legend.
    pub lines: Vec<Line>,
    /// Sentences that go below the legend.
    pub remarks: Vec<String>,
}

impl<'a> Chart<'a> {
    pub fn new(title: &'a str, subtitle: &'a str, [x, y]: [Axis<'a>; 2], lines: Vec<Line>) -> Self {
        Self { title, subtitle, x, y, x_end: None, x_names: &[], lines, remarks: Vec::new() }
    }

    /// The chart as SVG, unless it has no points.
    pub fn draw(mut self) -> Option<String> {
        self.choose_lines();
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let xs: Vec<_> = points().map(|point| point.x).chain(self.x_end).collect();
        let ys: Vec<_> = points().map(|point| point.y).collect();
        let bands = points().filter_map(|point| point.band).flat_map(|(low, high)| [low, high]);
        let y = self.y.fit(&ys, &bands.collect::<Vec<_>>())?;
        let is_named = !self.x_names.is_empty();
        let x = if is_named { Ruler::places(self.x_names.len()) } else { self.x.fit(&xs, &[])? };

        let (mut bands, mut strokes) = (Vec::new(), Vec::new());
        // A solid line would hide a dashed one under it.
        let mut from_the_bottom: Vec<_> = self.lines.iter().collect();
        from_the_bottom.sort_by_key(|line| !is_solid(line.style));
        for (index, line) in from_the_bottom.into_iter().enumerate() {
            let beside = 0.6 * ((index as f64 + 0.5) / self.lines.len() as f64 - 0.5);
            let place = |point: &Point| Point {
                x: x.position(point.x) + if is_named { beside } else { 0.0 },
                y: y.position(point.y),
                band: point.band.map(|(low, high)| (y.position(low), y.position(high))),
            };
            let points: Vec<_> = line.points.iter().map(place).collect();
            let stretches =
                points.chunk_by(|a, b| !is_named && a.band.is_some() == b.band.is_some());
            bands.extend(stretches.filter_map(|points| band(points, line.style, self.lines.len())));
            let [path, markers] = stroke(&points, line.style, index, self.lines.len(), is_named);
            strokes.extend((!is_named).then_some(path).into_iter().chain([markers]));
        }
        bands.append(&mut strokes);
        let layout = self.layout(&bands, x, y);
        let plot = kuva::render_to_svg(bands, layout);
        // The library gives every plot the same ids, which would clash on a page.
        let plot = plot.replace("kuva-clip-", &format!("clip-{:x}-", fingerprint(plot.bytes())));
        let (footer, height) = self.footer();
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
                viewBox={ "0 0 " (WIDTH) " " (height) } {
                rect width=(WIDTH) height=(height) fill="white" {}
                (PreEscaped(plot))
                // The library would leave room for the positions, and not for the ticks' labels.
                text transform="translate(18 190) rotate(-90)" text-anchor="middle" font-family=(FONT) font-size="14" {
                    (y.title(self.y.label))
                }
                g font-family=(FONT) font-size="12" { (footer) }
            }
        };
        Some(svg.0)
    }

    /// Keeps what can be drawn.
    fn choose_lines(&mut self) {
        for line in &mut self.lines {
            line.points.retain(|point| {
                let (low, high) = point.band.unwrap_or_default();
                [point.x, point.y, low, high].iter().all(|value| value.abs() < LARGEST)
            });
        }
        self.lines.retain(|line| !line.points.is_empty());
        if self.lines.len() > MAX_LINES {
            let all = self.lines.len();
            self.remarks.push(format!("Only the first {MAX_LINES} of {all} lines are drawn."));
            self.lines.truncate(MAX_LINES);
        }
        if self.lines.len().max(self.x_names.len()) > MAX_BANDS {
            let points = self.lines.iter_mut().flat_map(|line| &mut line.points);
            if points.filter_map(|point| point.band.take()).count() > 0 {
                self.remarks.push("So many bands would hide each other, so none is drawn.".into());
            }
        }
    }

    fn layout(&self, plots: &[Plot], x: Ruler, y: Ruler) -> Layout {
        let ticks = |ruler: Ruler| TickFormat::Custom(Arc::new(move |at| ruler.tick(at)));
        let mut layout = Layout::auto_from_plots(plots)
            .with_title(self.title)
            .with_subtitle(literal(&clip(self.subtitle, 62)))
            .with_x_label(if self.x_names.is_empty() {
                literal(&x.title(self.x.label))
            } else {
                " ".into()
            })
            .with_width(WIDTH)
            .with_height(HEIGHT)
            .with_force_margins(LEFT, RIGHT)
            .with_x_axis_min(x.ends.0)
            .with_x_axis_max(x.ends.1)
            .with_x_tick_format(ticks(x))
            .with_y_axis_min(y.ends.0)
            .with_y_axis_max(y.ends.1)
            .with_y_tick_format(ticks(y));
        (layout.log_x, layout.log_y) = (x.step.is_none(), y.step.is_none());
        (layout.x_tick_step, layout.y_tick_step) = (x.step, y.step);
        layout
    }

    /// The legend, in as few rows as hold it, then the remarks; and the height of the whole picture.
    /// The library's own legend would show a line or a marker, but not both.
    fn footer(&self) -> (Markup, f64) {
        const SAMPLE: f64 = 34.0;
        let (mut left, mut top, mut parts) = (MARGIN, HEIGHT + LINE_HEIGHT / 2.0, Vec::new());
        for (place, name) in self.x_names.iter().enumerate() {
            let name = printable(&clip(name, 18)).into_owned();
            let x =
                LEFT + (WIDTH - LEFT - RIGHT) * (place as f64 + 0.5) / self.x_names.len() as f64;
            top = top.max(BOTTOM + 28.0 + (0.75 * CHARACTER * name.chars().count() as f64).ceil());
            let turn = format!("translate({:.1} {}) rotate(-60)", x + 4.0, BOTTOM + 12.0);
            parts.push(html!(text transform=(turn) text-anchor="end" font-size="10" { (name) }));
        }
        let columns = ((WIDTH - 2.0 * MARGIN) / CHARACTER) as usize;
        for line in &self.lines {
            let (name, colour) = (printable(&line.name), colour(line.style));
            let width = SAMPLE + (CHARACTER * name.chars().count() as f64).ceil();
            let name = wrap(&name, columns - 5);
            if left > MARGIN && left + width > WIDTH - MARGIN {
                (left, top) = (MARGIN, top + LINE_HEIGHT);
            }
            let (dashes, _, marker) = pattern(line.style);
            parts.push(html! {
                g.legend transform={ "translate(" (left) " " (top) ")" } {
                    path d="M0 0h30" stroke=(colour) stroke-width="2" stroke-dasharray=(dashes) {}
                    path d={ "M15 0" (marker) } fill=(colour) {}
                    @for (nth, part) in (0..).zip(&name) {
                        text x=(SAMPLE) y=(4.0 + LINE_HEIGHT * f64::from(nth)) { (part) }
                    }
                }
            });
            left += width + MARGIN;
            top += LINE_HEIGHT * (name.len() - 1) as f64;
        }
        for line in self.remarks.iter().flat_map(|remark| wrap(&printable(remark), columns)) {
            top += LINE_HEIGHT;
            parts.push(html!(text x=(MARGIN) y=(top + 6.0) fill="#555" { (line) }));
        }
        (html!(@for part in parts { (part) }), top + LINE_HEIGHT)
    }
}

/// A shaded band along a stretch of points that have one, or a bar at a point that is alone.
fn band(points: &[Point], style: usize, lines: usize) -> Option<Plot> {
    let (lows, highs): (Vec<_>, Vec<_>) = points.iter().filter_map(|point| point.band).unzip();
    let (x, low, high) = (points[0].x, *lows.first()?, highs[0]);
    Some(if points.len() == 1 {
        let bar = LinePlot::new().with_data([(x, low), (x, high)]);
        Plot::Line(bar.with_color(colour(style)).with_stroke_width(0.8))
    } else {
        let band = BandPlot::new(points.iter().map(|point| point.x), lows, highs);
        Plot::Band(band.with_color(colour(style)).with_opacity(0.6 / lines.max(4) as f64))
    })
}

/// Each line is thinner than the one under it and has smaller markers, or has them elsewhere along
/// a curve, so that lines which coincide all show.
fn stroke(points: &[Point], style: usize, index: usize, lines: usize, is_named: bool) -> [Plot; 2] {
    let ((dashes, shape, _), colour) = (pattern(style), colour(style));
    let depth = (lines - index) as f64 / (lines + 1) as f64;
    let places = || points.iter().map(|point| (point.x, point.y));
    let line = LinePlot::new()
        .with_data(places())
        .with_color(&colour)
        .with_line_style(LineStyle::Custom(dashes.into()))
        .with_stroke_width(1.0 + 2.0 * depth);
    let is_crowded = !is_named && lines > MAX_BANDS && points.len() > MAX_MARKED_POINTS / 2;
    let gap = if points.len() > MAX_MARKED_POINTS || is_crowded { points.len() / 6 } else { 1 };
    let markers = ScatterPlot::new()
        .with_data(places().skip(gap * index / lines).step_by(gap))
        .with_color(colour)
        .with_size(2.0 + 3.0 * depth)
        .with_marker(shape);
    [Plot::Line(line), Plot::Scatter(markers)]
}

/// The library reads `$…$` as mathematics.
fn literal(text: &str) -> String {
    printable(text).replace('$', "\\$")
}
