"""The HTML page, in real Chromium. Screenshots are left in the build folder's tests/tools/report."""

import unittest

from browser import CHROMIUM, Browser
from harness import BUILD
from jobs import KILLED, JobTest, end, in_kernel, in_mpi, use
from logs import RELEASED
from records import HOSTILE, finding, frame, memory, overrun, with_text

OVERRUN, FREE, LEAK = "error[out-of-bounds]", "error[bad-free]", "warning[leak]"


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(JobTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        """No test may leave an exception, a breach of the page's policy, or a request for anything else."""
        self.browser.value("0")
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])
        requests = {event["request"]["url"] for event in self.browser.seen("Network.requestWillBeSent")}
        self.assertEqual(requests, {(self.folder / "report.html").as_uri()})

    def show(self, name="logs", status=1, options=(), **how):
        self.report(name, *options, "-o", "report.html", status=status)
        self.browser.open(self.folder / "report.html", **how)
        return self.browser

    def shown(self):
        return self.browser.each(".fault .rule")

    def text(self):
        return self.browser.value("document.body.innerText")

    def test_faults_have_their_ranks_source_and_advice(self):
        self.job()
        page = self.show()
        self.assertEqual(self.shown(), [OVERRUN, FREE, LEAK])
        self.assertEqual(page.each(".stands-out .spread"), ["only rank 63 (1 of 64)"])
        for words in ("ranks 0-62", "cudaFree(halo)", "flux(3000)", "Hint: four times", "c_sizeof(flux)", "--stats"):
            self.assertIn(words, self.text())
        self.assertNotIn("program solver", self.text())
        page.click(".fault:nth-child(2) .stack:last-of-type summary")
        self.assertIn("program solver", self.text())

    def test_suppressed_faults_are_only_counted(self):
        self.job()
        (self.folder / "known").write_text("bad-free\nbad-enum file=<b>\n")
        page = self.show(options=["--suppressions=known"])
        self.assertEqual(self.shown(), [OVERRUN, LEAK])
        page.click("#suppressions summary")
        for words in ("1 fault suppressed", "known:1 suppressed 1 fault", "known:2 matched nothing: bad-enum file=<b>"):
            self.assertIn(words, self.text())

    def test_filters(self):
        self.job()
        page = self.show()
        for act, expected in [
            (lambda: page.click("#severities .error"), [LEAK]),
            (lambda: page.choose("#rule", "bad-free"), [FREE]),
            (lambda: page.type("#rank", "63"), [OVERRUN]),
            (lambda: page.type("#rank", "40-50, 63"), [OVERRUN, FREE]),
            (lambda: page.type("#search", "FIELD.f90:11 flux"), [OVERRUN]),
            (lambda: page.type("#search", "nothing-like-it"), []),
            (lambda: (page.type("#rank", "3"), page.click("#severities .warning")), [FREE]),
        ]:
            act()
            self.assertEqual(self.shown(), expected)
            self.assertEqual(page.each("#shown"), [f"{len(expected)} of 3 faults."])
            page.click("[type=reset]")
            self.assertEqual(self.shown(), [OVERRUN, FREE, LEAK])
        page.type("#rank", "x")
        self.assertIn("such as 0-7", self.text())

    def test_the_diagram_is_to_scale_and_its_numbers_are_exact(self):
        wrapped = {"allocation": 8, "offset": 0, "bytes": 2**64 - 3}
        self.log("logs/a", overrun(), overrun(1, api="other", bounds=wrapped))
        page = self.show()
        widths = page.each(".diagram rect", "it.getBoundingClientRect().width")
        self.assertAlmostEqual(widths[2] / widths[0], 3, places=2)
        self.assertGreater(widths[3], 2)
        self.assertIn(f"{2**64 - 11} past the end", self.text())

    def test_memory_by_call_site(self):
        self.log("logs/a.totals", memory(0), memory(1, scale=2))
        page = self.show(status=0)
        self.assertIn("No findings.", self.text())
        self.assertEqual(page.each(".legend code"), ["grid.f90:12 in grid::create", "grid.f90:20 in halo::pack"])
        heights = page.each(".chart polygon", "it.getBBox().height")
        self.assertAlmostEqual(heights[1] / heights[0], 3, places=1)
        self.assertEqual(page.each(".moment, .held"), ["at 1 s", "512 MiB", "1 GiB"])
        page.choose("#memory select", "1")
        page.point_at(".chart", across=0.7)
        page.value("new Promise(requestAnimationFrame)")
        self.assertEqual(page.each(".moment, .held"), ["at 2 s", "256 MiB", "0 B"])

    def test_a_brief_peak_can_be_seen(self):
        self.log("logs/a.totals", {**memory(0), "samples": [[0, [1]], [5, [1 << 28, 1 << 29]], [5, [1]], [9, [0]]]})
        boxes = self.show(status=0).each(".chart .peak", "[it.getBBox().width, it.getBBox().height]")
        self.assertEqual([width for width, _ in boxes], [4, 4])
        self.assertAlmostEqual(boxes[1][1] / boxes[0][1], 2, places=1)

    def test_names_stay_text(self):
        self.log("logs/a", with_text(overrun(), HOSTILE), with_text(memory(0), HOSTILE))
        self.log("logs/<img src=x>", b"foreign")
        for scripts in (False, True):
            page = self.show(scripts=scripts)
            self.assertEqual(
                page.value("[window.hacked, document.images.length, document.scripts.length]"), [None, 0, 2]
            )
            self.assertIn("12000</script><img src=x onerror=window.hacked=1><!--<script>&amp;", self.text())
            self.assertNotRegex(self.text(), "[\x1b\x07\u202e]")
        self.assertIn("<img src=x>", page.each("#skipped li")[0])

    def test_the_last_state_comes_first(self):
        for rank in range(4):
            self.process(rank, use(0), in_kernel() if rank == 3 else in_mpi(), KILLED)
        page = self.show(status=2)
        glance = "rank 3 in kernel `equilibrate` for 3,400 s; ranks 0-2 in `MPI_Allreduce`"
        self.assertEqual(page.each("header + #states .message"), [glance])
        places = ["launched at step.f90:41 in solver::step", "called at norm.f90:88 in solver::residual"]
        self.assertEqual(page.each(".state summary"), places)
        self.assertEqual(self.shown(), ["warning[shared-gpu]"])

    def test_the_other_places_of_a_last_state_open_on_a_click(self):
        for rank in range(20):
            self.process(rank, in_mpi(rank), KILLED, ranks=20)
        page = self.show(status=2)
        self.assertEqual((len(page.each(".state li")), page.each(".rest > summary")), (6, ["14 other places"]))
        page.click(".rest > summary")
        self.assertEqual(len(page.each(".state li")), 20)

    def test_a_last_states_names_stay_text(self):
        stuck = in_kernel(HOSTILE, call=HOSTILE, signal=HOSTILE, stack=[frame(1, HOSTILE, HOSTILE)])
        self.process(0, stuck, KILLED, host=HOSTILE, job=HOSTILE, program=HOSTILE)
        self.process(0, end(), log="other")
        page = self.show(status=2)
        self.assertEqual(page.value("[window.hacked, document.images.length, document.scripts.length]"), [None, 0, 2])
        self.assertIn("in kernel `</script><img src=x", page.each(".state .message")[0])
        self.assertNotRegex(self.text(), "[\x1b\x07\u202e]")

    def test_without_scripts_the_text_report_shows(self):
        self.job()
        self.show(scripts=False)
        self.assertEqual(self.text().strip(), self.report("logs").stdout.strip())

    def test_the_releases_logs(self):
        page = self.show(RELEASED / "logs")
        self.assertEqual((len(self.shown()), len(page.each("#memory option"))), (4, 4))

    def test_without_ranks_there_is_no_filter_for_them(self):
        self.log("logs/a", finding(None))
        self.assertEqual(self.show().each("#rank", "it.hidden"), [True])

    def test_other_callers(self):
        self.log("logs/a", finding(0), finding(1, stack=[frame(), frame(7, "restart")]), overrun(2))
        page = self.show()
        self.assertIn("also called from grid.f90:7 in restart", self.text())
        page.type("#search", "restart")
        self.assertEqual(self.shown(), [FREE])

    def test_a_name_that_is_not_utf8(self):
        self.log("logs/a", finding(stack=[frame(file="/src/5%caf\ufffd.f90", file_bytes="/src/5%25caf%E9.f90")]))
        self.show()
        self.assertIn("5%caf\\xe9.f90:45", self.text())

    def test_controls_agree_with_what_is_shown_after_back_forward_and_reload(self):
        self.job()
        self.log("logs/0.jsonl.totals", memory(0), memory(1, scale=2))
        page = self.browser

        def state():
            controls = page.each("input, select", "it.type === 'checkbox' ? it.checked : it.value")
            return controls, self.shown(), page.each(".held")

        def back_and_forward():
            page.go(-1)
            page.go(+1)

        def away_and_back():
            page.load("Page.navigate", url="about:blank")
            page.go(-1)

        def within_the_page():
            page.click("#to-memory")
            page.choose("#memory select", "0")
            page.click("[type=reset]")
            page.value(
                "new Promise((done) => (addEventListener('popstate', () => setTimeout(done, 200)), history.back()))"
            )

        for travel in (away_and_back, back_and_forward, lambda: page.load("Page.reload"), within_the_page):
            page.load("Page.navigate", url="about:blank")
            self.show()
            untouched = state()
            page.choose("#memory select", "1")
            page.choose("#rule", "bad-free")
            page.click("#severities .warning")
            page.type("#search", "halo")
            chosen = state()
            self.assertNotEqual(chosen[1:], untouched[1:])
            travel()
            page.value("new Promise((done) => setTimeout(done, 200))")
            self.assertIn(state(), (untouched, chosen), travel.__name__)

    def test_an_incomplete_report_says_so(self):
        self.log("logs/a", finding(schema=2))
        self.show(status=2)
        self.assertIn("This report is incomplete", self.text())

    def test_many_faults_come_a_hundred_at_a_time(self):
        self.log("logs/a", *(finding(stack=[frame(line)]) for line in range(1, 151)))
        page = self.show()
        self.assertEqual(len(self.shown()), 100)
        page.click("#more")
        self.assertEqual((len(self.shown()), page.each("#more", "it.hidden")), (150, [True]))

    def test_light_dark_and_narrow(self):
        self.job()
        self.log("logs/0.jsonl.totals", memory(0), memory(1))
        self.hung_job()
        backgrounds = set()
        for scheme, width in [("light", 1200), ("dark", 1200), ("light", 400)]:
            page = self.show(scheme=scheme, width=width)
            backgrounds.add(page.value("getComputedStyle(document.body).backgroundColor"))
            self.assertLessEqual(page.value("document.documentElement.scrollWidth"), width)
            page.screenshot(BUILD / f"tests/tools/report/page-{scheme}-{width}.png")
        self.assertEqual(len(backgrounds), 2)
