from tests.browser.conftest import browser, chromium
from tests.site.nginx import nginx_url
from tests.site.serving import site_folder, site_url

__all__ = ["browser", "chromium", "nginx_url", "site_folder", "site_url"]
