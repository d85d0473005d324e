"""A class that teaches itself, against the real server and worker."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.running import (
    make_class,
    make_first_account,
    press,
    set_problem,
    solution_link,
    stepmend,
    upload,
)

MENDED, UNMENDED = "✎", "✗"
TICKETS = (
    "Adult tickets cost £12 and child tickets cost £7. A family buys 3 adult tickets and 4 child "
    "tickets, and pays with £80. How much change do they get?"
)
WRONG = {
    "Amara": "3 × 12 = 36\n4 + 7 = 11\n36 + 11 = 47\n80 - 47 = 33",
    "Bruno": "3 × 12 = 36\n4 × 7 = 28\n36 + 28 = 64",
    "Cyrus": "3 × 12 = 36\n4 × 7 = 27\n36 + 27 = 63",
    "Divya": "44",
}
RIGHT = {
    "Edwin": "3 × 12 = 36\n4 × 7 = 28\n36 + 28 = 64\n80 - 64 = 16",
    "Flora": "3 × 12 = 36\n80 - 36 = 44\n4 × 7 = 28\n44 - 28 = 16",
}


def solution_pages(page):
    """What each solution's page says, as the server sent it."""
    pages = {}
    for student in WRONG | RIGHT:
        address = urljoin(page.url, solution_link(page, student, 1).get_attribute("href"))
        html = page.request.get(address).text()
        pages[student] = html[html.index("<article") : html.index("</article>")]
    return pages


def test_two_upload_orders_give_the_same_results(page, tmp_path, redis_url, postgres_url):
    with stepmend(tmp_path, workers=2, REDIS_URL=redis_url, DATABASE_URL=postgres_url) as server:
        make_first_account(page, server.url)
        make_class(page, WRONG | RIGHT)

        set_problem(page, TICKETS, "£16")
        upload(page, WRONG.items())
        assert UNMENDED in solution_link(page, "Amara", 1).inner_text()
        for work in RIGHT.items():
            upload(page, [work])
        # Read with no waiting: once the page says that checking has finished, it has.
        assert MENDED in solution_link(page, "Amara", 1).inner_text()
        piecemeal = solution_pages(page)
        assert "Another way to do it" in piecemeal["Divya"]

        press(page, "9B")
        set_problem(page, TICKETS, "£16")
        upload(page, reversed((WRONG | RIGHT).items()))
        assert solution_pages(page) == piecemeal

        for student in RIGHT:
            solution_link(page, student, 1).click()
            press(page, "Delete this solution")
            press(page, "Delete")
        expect(solution_link(page, "Amara", 1)).to_contain_text(UNMENDED)
