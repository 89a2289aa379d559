import sqlalchemy as sa
from sqlalchemy import func, or_, exists
from sqlalchemy.orm import aliased
from sqlmodel import select, col
from fastapi import Depends, HTTPException
from flask import g
from . import models
from .models import Hero, Team, HeroUpdate


async def from_user(hero_id: int, session=Depends(get_session), user=Depends(current_user)):
    print(user.tenant_id)
    return await session.get(Hero, hero_id)  # want: tenant-query error


async def from_body(hero: HeroUpdate, tenant_id: int, session):
    r = await session.execute(sa.select(models.Hero).where(models.Hero.id == hero.id))  # want: tenant-query error
    return r.scalar_one()


def count_from(session, tenant_id):
    return session.scalar(select(func.count()).select_from(Hero))  # want: tenant-query error


def count_column(session, tenant_id):
    return session.query(func.count(Hero.id)).scalar()  # want: tenant-query error


def joined(session, tenant_id):
    return session.exec(select(Hero).join(Team).where(Team.tenant_id == tenant_id)).all()


def compared(session, tenant_id, hero_id):
    r = session.execute(select(Hero).where(Hero.id == hero_id))
    hero = r.scalar_one_or_none()
    if not hero or hero.tenant_id != tenant_id:
        raise HTTPException(404)
    return hero


def from_globals(hero_id):
    print(g.tenant_id)
    return Hero.query.get_or_404(hero_id)  # want: tenant-query error


def own(hero_id):
    return Hero.query.filter_by(tenant_id=g.tenant.id, id=hero_id).first()


def mine(session, current_user):
    return session.exec(select(Hero).where(Hero.owner_id == current_user.id))


def having_heroes(session, tenant_id):
    return session.exec(select(Team).where(Team.tenant_id == tenant_id, exists().where(Hero.team_id == Team.id)))


def with_count(session, tenant_id):
    n = select(func.count(Hero.id)).where(Hero.team_id == Team.id).scalar_subquery()
    return session.exec(select(Team, n).where(Team.tenant_id == tenant_id))


def mine_or_named(session, tenant_id):
    return session.exec(select(Hero).where(or_(Hero.tenant_id == tenant_id, Hero.name == "x")))  # want: tenant-query warning


def with_operators(session, tenant_id):
    return session.exec(select(Hero).where((Hero.tenant_id == tenant_id) & (col(Hero.name).in_(["a"]))))


def others(session, tenant_id):
    return session.exec(select(Hero).where(Hero.tenant_id != tenant_id))  # want: tenant-query warning


def scoped(model, tenant_id):
    return select(model).where(model.tenant_id == tenant_id)


def from_scoped(session, tenant_id, hero_id):
    return session.exec(scoped(Hero, tenant_id).where(Hero.id == hero_id))


def tenant_filter(model, tenant_id):
    return model.tenant_id == tenant_id


def from_filter_helper(session, tenant_id):
    return session.exec(select(Hero).where(tenant_filter(Hero, tenant_id)))


class Repo:
    def __init__(self, session, tenant_id):
        self.session = session
        self.tenant_id = tenant_id

    def all(self):
        return self.session.query(Hero).all()  # want: tenant-query error

    def _base(self):
        return self.session.query(Hero).filter(Hero.tenant_id == self.tenant_id)

    def one(self, id):
        return self._base().filter(Hero.id == id).one()

    def drop(self, id):
        self.one(id)
        self.session.query(Hero).filter(Hero.id == id).delete()


def move(session, tenant_id, hero_id):
    session.query(Hero).filter(Hero.id == hero_id).update({"tenant_id": tenant_id})  # want: tenant-query error


def from_rows(session, tenant_id):
    ids = [t.id for t in session.exec(select(Team).where(Team.tenant_id == tenant_id))]
    return session.exec(select(Hero).where(Hero.team_id.in_(ids)))


def from_subquery(session, tenant_id):
    sub = select(Team.id).where(Team.tenant_id == tenant_id).subquery()
    return session.exec(select(Hero).join(sub, Hero.team_id == sub.c.id))


def by_alias(session, tenant_id):
    h = aliased(Hero)
    return session.query(h).filter(h.tenant_id == tenant_id)


def two_models(session, tenant_id):
    return session.query(Hero, Team).filter(Hero.team_id == Team.id, Team.tenant_id == tenant_id)


async def positional(conn, tenant_id, id):
    return await conn.fetchrow("select * from hero where id = $1", id)  # want: tenant-query error


def in_pieces(cur, tenant_id, id):
    sql = ("SELECT * FROM hero "
           "WHERE id = ?")
    cur.execute(sql, (id,))  # want: tenant-query error


def compared_by_position(cur, tenant_id, id):
    cur.execute("SELECT tenant_id, name FROM hero WHERE id = ?", (id,))
    row = cur.fetchone()
    if row is None or row[0] != tenant_id:
        raise KeyError


def interpolated(cur, tenant_id):
    cur.execute(f"SELECT * FROM hero WHERE tenant_id = '{tenant_id}'")
