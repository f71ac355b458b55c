"""A class from end to end, by visible labels: a teacher's link, and a student on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, opened, settings_of, wait_ready
from tests.support.own_pages import press
from tests.support.pointing import frame_of, spot, swipe

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    wait_ready(page)


def shared_by(teacher):
    teacher.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_link(teacher, "#/play")
    press(teacher, "Circles")
    teacher.get_by_role("combobox", name="Model").select_option(label="AdaBoost")
    teacher.get_by_text("Share", exact=True).click()
    press(teacher, "Copy link")
    return teacher.evaluate("navigator.clipboard.readText()")


def draw_crossing_strokes(student):
    press(student, "Draw")
    press(student, "Spray")
    canvas = student.get_by_role("application", name="Drawing")
    swipe(student, spot(canvas, 0.1, 0.1), spot(canvas, 0.9, 0.9))
    expect(student.get_by_role("button", name="Only one class")).to_be_visible()
    press(student, "Class B")
    swipe(student, spot(canvas, 0.1, 0.9), spot(canvas, 0.9, 0.1))


def answer_then_leave_and_return(student):
    question = student.locator("[data-question]", has_text="predict, then run it")
    press(student, "About 75%", question)
    press(student, "Run it", question)
    expect(question.get_by_text("Not quite")).to_be_visible()
    expect(question).not_to_contain_text("Solved")
    press(student, "Little better than guessing", question)
    question.get_by_role("slider", name="Tree depth").press("ArrowRight")
    question.get_by_role("link", name="Open in the workspace").click()
    expect(student.get_by_role("region", name="Model").get_by_label("Tree depth, typed")).to_have_value("2")
    expect(student.get_by_role("link", name="Course")).to_be_in_viewport()
    student.go_back()
    expect(question.get_by_role("link", name="Open in the workspace")).to_be_in_viewport()
    expect(question).to_contain_text(re.compile("Solved.*Right", re.S))
    expect(question.get_by_label("Tree depth, typed")).to_have_value("2")


def test_a_class(shared_page, browser, site_url):
    link = shared_by(shared_page)
    with opened(browser, site_url, reduced_motion="reduce", **PHONE) as student:
        open_link(student, link)
        assert metric(student, "accuracy") == metric(shared_page, "accuracy")
        draw_crossing_strokes(student)
        press(student, "First step")
        press(student, "Next step")
        expect(student.get_by_role("region", name="Timeline")).to_contain_text("Tree 2 gets")
        press(student, "Compare")
        press(student, "Nearest neighbours")
        press(student, "Use Nearest neighbours")
        work = settings_of(student)
        assert (work["data"], work["model"]) == ("drawn", "knn")
        follow(student, "Course")
        follow(student, "Workspace")
        assert settings_of(student) == work
        follow(student, "Course")
        follow(student, "Boosting")
        answer_then_leave_and_return(student)
        student.go_back()
        expect(student.get_by_role("link", name="1 of 4 right")).to_be_in_viewport()


def test_a_long_caption_leaves_a_phone_its_picture(shared_page):
    shared_page.set_viewport_size(PHONE["viewport"])
    open_link(shared_page, "#/play?data=penguins&model=logistic&view.x=island")
    stage, frame = shared_page.get_by_role("region", name="Main picture"), frame_of(shared_page, "surface")
    before = frame.bounding_box()["height"]
    assert before > 230
    text = stage.get_by_text("Other features are held")
    expect(text).not_to_be_in_viewport(ratio=0.9)
    press(shared_page, "More", stage)
    expect(text).to_be_in_viewport(ratio=0.99)
    assert frame.bounding_box()["height"] == before
    open_link(shared_page, "#/play?data=moons&model=tree")
    expect(stage.get_by_role("button", name=re.compile("More|Less"))).to_have_count(0)


@pytest.mark.parametrize("width", [700, 960])
def test_an_embedded_picture_stands_beside_its_sliders(shared_page, width):
    shared_page.set_viewport_size({"width": width, "height": 720})
    open_link(shared_page, "#/play?data=spirals&model=knn&embed=1&hide=data,models,tabs")
    frame = frame_of(shared_page, "surface")
    assert frame.bounding_box()["width"] > 280
    for part in (frame, shared_page.get_by_role("slider", name="Neighbours k")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_lessons_confusion_matrix_lists_the_rows_of_a_cell(shared_page):
    open_link(shared_page, "#/learn/classification-metrics")
    question = shared_page.locator("[data-question]", has_text="predict, then run it")
    press(shared_page, "None of them", question)
    press(shared_page, "Run it", question)
    question.get_by_role("button", name="B, predicted as A").click()
    expect(question.locator("[data-view=selected_rows] tbody tr")).to_have_count(12)
